//! Computes what is known at compile time: constants, branches, and parameters with one source.

use rustc_hash::FxHashMap;

use super::exact::evaluate;
use crate::exact::{Crossing, SMALL, stands_for_itself};
use crate::ids::Table;
use crate::ir::graph::predecessors;
use crate::ir::{
    BinaryOp, BlockId, Data, DataId, Function, Inst, Op, Program, Scalar, Terminator, UnaryOp, Value,
};

/// Values that stand for others.
#[derive(Default)]
pub struct Replacements(FxHashMap<Value, Value>);

impl Replacements {
    pub fn insert(&mut self, old: Value, new: Value) {
        self.0.insert(old, new);
    }

    pub fn resolve(&mut self, value: Value) -> Value {
        let mut last = value;
        while let Some(&next) = self.0.get(&last) {
            last = next;
        }
        if last != value {
            self.0.insert(value, last);
        }
        last
    }

    pub fn apply(mut self, function: &mut Function) -> bool {
        if !self.0.is_empty() {
            function.rewrite_operands(|value| *value = self.resolve(*value));
        }
        !self.0.is_empty()
    }
}

/// Removes each block parameter that only ever receives one value, also by way of other parameters. Blocks must be
/// reachable, and in reverse postorder.
pub fn remove_trivial_parameters(function: &mut Function) {
    let origins = origins(function);
    let params = function.blocks.map(|block| block.params.clone());
    for block in function.blocks.values_mut() {
        block.params.retain(|&param| origins[param] == param);
        if let Terminator::Jump(target, args) = &mut block.terminator {
            let mut params = params[*target].iter();
            args.retain(|_| params.next().is_some_and(|&param| origins[param] == param));
        }
    }
    if params.values().flatten().any(|&param| origins[param] != param) {
        function.rewrite_operands(|value| *value = origins[*value]);
    }
}

/// The value that each is a copy of, or itself. A loop is taken to pass on what entered it until that proves false.
fn origins(function: &Function) -> Table<Value, Value> {
    let predecessors = predecessors(function);
    let mut origins: Table<Value, Value> = function.values.ids().collect();
    let mut varies = function.values.map(|_| false);
    let jumps = |id: BlockId| {
        predecessors[id].iter().filter_map(|&from| match &function.blocks[from].terminator {
            Terminator::Jump(_, args) => Some((from, args)),
            _ => None,
        })
    };
    loop {
        for (id, block) in function.blocks.iter() {
            for (at, &param) in block.params.iter().enumerate() {
                let mut sources = jumps(id).filter(|&(from, _)| from < id).map(|(_, args)| origins[args[at]]);
                let only =
                    sources.next().filter(|&first| !varies[param] && sources.all(|other| other == first));
                origins[param] = only.unwrap_or(param);
            }
        }
        let mut is_settled = true;
        for (id, block) in function.blocks.iter() {
            for (_, args) in jumps(id).filter(|&(from, _)| from >= id) {
                for (&param, &arg) in block.params.iter().zip(args) {
                    if origins[param] != param && origins[param] != origins[arg] {
                        (varies[param], is_settled) = (true, false);
                    }
                }
            }
        }
        if is_settled {
            return origins;
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Known {
    Nothing,
    Bits(u64),
    Data(DataId),
    Object(DataId),
}

/// Blocks must be in reverse postorder. Returns whether a branch was decided.
pub fn fold_constants(function: &mut Function, program: &Program) -> bool {
    let mut known = function.values.map(|_| Known::Nothing);
    let (mut decided, mut replacements) = (false, Replacements::default());
    for block in function.blocks.values_mut() {
        let mut at = 0;
        while let Some(inst) = block.insts.get_mut(at) {
            at += 1;
            if let Some(flag) = drop_needless_check(inst, &known, &function.values) {
                block.insts.insert(at, flag);
            }
            let inst = &mut block.insts[at - 1];
            let [result] = inst.results[..] else { continue };
            if let Op::Binary { op, left, right, .. } | Op::Exact(op, left, right) = inst.op
                && matches!(function.values[left], Scalar::I64 | Scalar::Bool)
                && let Some(same) = unchanged_operand(op, left, right, &known)
            {
                replacements.insert(result, same);
                known[result] = known[same];
                continue;
            }
            if let Some(op) = fold(&inst.op, function.values[result], &known, &function.values, program) {
                inst.op = op;
            }
            known[result] = match inst.op {
                Op::Const(bits) => Known::Bits(bits),
                Op::Data(id) => Known::Data(id),
                Op::New { descriptor, .. } => Known::Object(descriptor),
                _ => Known::Nothing,
            };
        }
        if let Terminator::Branch { condition, then, otherwise } = block.terminator
            && let Known::Bits(bits) = known[condition]
        {
            block.terminator = Terminator::Jump(if bits != 0 { then } else { otherwise }, Vec::new());
            decided = true;
        }
    }
    replacements.apply(function);
    decided
}

/// As in `x + 0` and `x * 1`.
fn unchanged_operand(op: BinaryOp, left: Value, right: Value, known: &Table<Value, Known>) -> Option<Value> {
    match (op, known[left], known[right]) {
        (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Or, _, Known::Bits(0))
        | (BinaryOp::Mul | BinaryOp::Div, _, Known::Bits(1)) => Some(left),
        (BinaryOp::Add, Known::Bits(0), _) | (BinaryOp::Mul, Known::Bits(1), _) => Some(right),
        _ => None,
    }
}

/// Makes arithmetic that cannot overflow plain, and returns what now defines its flag.
fn drop_needless_check(
    inst: &mut Inst,
    known: &Table<Value, Known>,
    types: &Table<Value, Scalar>,
) -> Option<Inst> {
    let Op::Overflowing(op, left, right) = inst.op else { return None };
    let fits = match (known[left], known[right]) {
        _ if types[left] != Scalar::I64 => false,
        (Known::Bits(left), Known::Bits(right)) => {
            i64::try_from(binary(op, (left as i64).into(), (right as i64).into())?).is_ok()
        }
        _ => unchanged_operand(op, left, right, known).is_some(),
    };
    fits.then(|| {
        inst.op = Op::Binary { op, signed: true, left, right };
        Inst { op: Op::Const(0), results: inst.results.split_off(1), location: inst.location }
    })
}

fn fold(
    op: &Op,
    result: Scalar,
    known: &Table<Value, Known>,
    types: &Table<Value, Scalar>,
    program: &Program,
) -> Option<Op> {
    if result.is_float() || result == Scalar::Ptr && matches!(op, Op::Unary(..)) {
        return None;
    }
    let integer = |value: Value, signed: bool| match known[value] {
        Known::Bits(bits) if !types[value].is_float() => {
            let unused = 64 - 8 * types[value].bytes(8);
            Some(if signed { i128::from((bits << unused) as i64 >> unused) } else { i128::from(bits) })
        }
        _ => None,
    };
    let number = match *op {
        Op::Unary(UnaryOp::Not, value) => integer(value, false)? ^ 1,
        Op::Unary(UnaryOp::Unlikely, value) => integer(value, false)?,
        Op::Unary(UnaryOp::Convert { signed }, value) => integer(value, signed)?,
        Op::Binary { op: op @ (BinaryOp::Eq | BinaryOp::Ne), left, right, .. }
            if matches!((known[left], known[right]), (Known::Data(_) | Known::Object(_), Known::Bits(0))) =>
        {
            i128::from(op == BinaryOp::Ne)
        }
        Op::Binary { op, signed, left, right } => {
            binary(op, integer(left, signed)?, integer(right, signed)?)?
        }
        Op::Exact(op, left, right) => match [left, right].map(|side| integer(side, true)) {
            [Some(left), Some(right)] => {
                evaluate(op, left, right).filter(|&number| stands_for_itself(number))?
            }
            // A handle lies beyond every small number, on its own side of zero.
            [Some(side), _] | [_, Some(side)] if op.compares() && side.abs() <= SMALL => {
                return Some(Op::Binary { op, signed: true, left, right });
            }
            _ => return None,
        },
        Op::Cross(Crossing::IsSmall, value) => (-SMALL..SMALL).contains(&integer(value, true)?).into(),
        Op::Cross(crossing, value) => {
            integer(value, crossing != Crossing::FromUnsigned).filter(|&number| stands_for_itself(number))?
        }
        Op::Descriptor(value) => {
            return match known[value] {
                Known::Object(descriptor) => Some(Op::Data(descriptor)),
                Known::Data(id) => match program.data[id] {
                    Data::Singleton { descriptor, .. } => Some(Op::Data(descriptor)),
                    _ => None,
                },
                _ => None,
            };
        }
        Op::Load(address) if address.offset == 0 => match known[address.base] {
            Known::Data(id) => match &program.data[id] {
                Data::Descriptor(descriptor) => descriptor.id.into(),
                _ => return None,
            },
            _ => return None,
        },
        _ => return None,
    };
    Some(Op::Const(number as u64 & (u64::MAX >> (64 - 8 * result.bytes(8)))))
}

fn binary(op: BinaryOp, left: i128, right: i128) -> Option<i128> {
    match op {
        BinaryOp::Mul => Some(left.wrapping_mul(right)),
        BinaryOp::Div | BinaryOp::Rem | BinaryOp::Shl | BinaryOp::Shr => None,
        _ => evaluate(op, left, right),
    }
}
