//! Strip mining: runs a counted loop that polls in strips. Long ones, which the version with no poll takes,
//! alternate with single turns, which are too few for its guard and so poll.

use super::polls::Polls;
use crate::ir::{BinaryOp, Block, BlockId, Function, Op, Program, Scalar, Terminator, Value};
use crate::passes::builder::Builder;
use crate::passes::definitions::Definitions;
use crate::passes::loops::{Loop, Loops};

/// The header goes on while a parameter, which counts up by one, is below a bound that no turn changes.
struct Count {
    parameter: usize,
    bound: Value,
    test: Value,
    exit: BlockId,
}

/// Blocks must be in reverse postorder. If it returns true, `simplify` must restore that.
pub fn divide_loops(function: &mut Function, program: &Program) -> bool {
    if !program.primitives.values().any(|primitive| primitive.is_poll()) {
        return false;
    }
    let (loops, definitions) = (Loops::new(function), Definitions::new(function));
    // An inner loop, or one through memory, is seldom longer than a strip.
    let is_long = |found: &Loop| loops.enclosing(found).is_none() && !indexes(function, found);
    let plan = |found: Loop| {
        let polls = Polls::of(function, &found, &definitions, program);
        let most = polls.most_turns.filter(|_| !polls.results.is_empty())?;
        let count = count_of(function, &found, &definitions)?;
        let is_short = definitions.constant(count.bound).is_some_and(|bound| bound <= most);
        (!is_short).then_some((found, count, most))
    };
    let plans: Vec<_> = loops.innermost().into_iter().filter(is_long).filter_map(plan).collect();
    for (found, count, most) in &plans {
        divide(function, found, count, definitions.constant(count.bound), *most as u64);
    }
    !plans.is_empty()
}

fn indexes(function: &Function, found: &Loop) -> bool {
    found.blocks.iter().flat_map(|&id| &function.blocks[id].insts).any(|inst| match inst.op {
        Op::Load(address) | Op::Store { address, .. } => address.index.is_some(),
        _ => false,
    })
}

fn count_of(function: &Function, found: &Loop, definitions: &Definitions) -> Option<Count> {
    let header = &function.blocks[found.header()];
    let Terminator::Branch { condition, then, otherwise } = header.terminator else { return None };
    let condition = definitions.condition(condition);
    let (stay, exit) = if condition.is_negated { (otherwise, then) } else { (then, otherwise) };
    let Op::Binary { op: BinaryOp::Lt, signed: true, left, right: bound } =
        *definitions.of(condition.value)?
    else {
        return None;
    };
    let parameter = header.params.iter().position(|&param| param == left)?;
    let counts_up =
        |&latch: &BlockId| match definitions.of(function.blocks[latch].terminator.operands()[parameter]) {
            Some(
                &(Op::Binary { op: BinaryOp::Add, left: from, right: step, .. }
                | Op::Overflowing(BinaryOp::Add, from, step)),
            ) => from == left && definitions.constant(step) == Some(1),
            _ => false,
        };
    let defines_bound = |block: &Block| {
        block.params.contains(&bound) || block.insts.iter().any(|inst| inst.results.contains(&bound))
    };
    let is_fixed = definitions.constant(bound).is_some()
        || !found.blocks.iter().any(|&id| defines_bound(&function.blocks[id]));
    // The header runs once more at the end of each strip.
    let only_tests =
        header.insts.iter().all(|inst| matches!(inst.op, Op::Const(_) | Op::Unary(..) | Op::Binary { .. }));
    let is_counted = function.values[left] == Scalar::I64 && is_fixed && found.latches.iter().all(counts_up);
    (is_counted && only_tests && found.contains(stay) && !found.contains(exit)).then_some(Count {
        parameter,
        bound,
        test: condition.value,
        exit,
    })
}

fn divide(function: &mut Function, found: &Loop, count: &Count, constant: Option<i64>, most: u64) {
    let header = found.header();
    let carried = function.blocks[header].params.clone();
    let bound = |out: &mut Builder| constant.map_or(count.bound, |bound| out.int(bound as u64));
    let with = |values: &[Value], last: Value| [values, &[last]].concat();

    let first: Vec<_> = carried.iter().map(|&param| function.values.push(function.values[param])).collect();
    let (length, end) = (function.values.push(Scalar::I64), function.values.push(Scalar::I64));
    let enter = Terminator::Jump(header, first.clone());
    let enter = function.blocks.push(Block { params: vec![end], terminator: enter, ..Block::default() });
    let strip = function.blocks.push(Block { params: with(&first, length), ..Block::default() });
    Builder::extend(function, strip, |out| {
        let (start, bound) = (first[count.parameter], bound(out));
        let (any_left, left) =
            (out.binary(BinaryOp::Lt, start, bound), out.binary(BinaryOp::Sub, bound, start));
        let is_more = out
            .value(Op::Binary { op: BinaryOp::Lt, signed: false, left: length, right: left }, Scalar::Bool);
        let is_cut = out.binary(BinaryOp::And, any_left, is_more);
        out.either(is_cut, |out, is_cut| {
            let end = if is_cut { out.binary(BinaryOp::Add, start, length) } else { bound };
            out.leave(Terminator::Jump(enter, vec![end]));
        });
    });
    for &entry in &found.entries {
        let longest = function.emit(entry, Op::Const(most), Scalar::I64);
        let terminator = &mut function.blocks[entry].terminator;
        *terminator = Terminator::Jump(strip, with(terminator.operands(), longest));
    }

    let strip_end = function.add_block(Vec::new(), Terminator::Jump(count.exit, Vec::new()));
    Builder::extend(function, strip_end, |out| {
        let bound = bound(out);
        let goes_on = out.binary(BinaryOp::Lt, carried[count.parameter], bound);
        out.when(goes_on, |out| {
            let both = out.int(most + 1);
            let next = out.binary(BinaryOp::Sub, both, length);
            out.leave(Terminator::Jump(strip, with(&carried, next)));
        });
    });
    let header = &mut function.blocks[header];
    header.terminator.retarget(|next| if next == count.exit { strip_end } else { next });
    for inst in header.insts.iter_mut().filter(|inst| inst.results == [count.test]) {
        inst.op = Op::Binary { op: BinaryOp::Lt, signed: true, left: carried[count.parameter], right: end };
    }
}
