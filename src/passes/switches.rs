//! Makes one switch of a chain of branches that compare one integer with constants, such as a dispatcher's tests of a
//! descriptor's id or of a union's tag. It comes late, so the passes that match branches never meet a switch.

use rustc_hash::FxHashSet;

use super::definitions::Definitions;
use super::simplify::simplify;
use crate::ir::{Address, BinaryOp, BlockId, Function, Inst, Op, Program, Terminator, UnaryOp, Value};

/// Fewer tests are as quick as a jump through a table, and smaller.
const FEWEST_CASES: usize = 4;

pub fn form_switches(program: &mut Program) {
    for id in program.call_groups().concat() {
        if program.functions[id].blocks.len() < 2 * FEWEST_CASES {
            continue;
        }
        let placeholder = Function::new(String::new(), Program::SHARED_UNIT);
        let mut function = std::mem::replace(&mut program.functions[id], placeholder);
        if join_chains(&mut function) {
            simplify(&mut function, program);
            if !program.machine.has_switches {
                function.expand_switches();
            }
        }
        program.functions[id] = function;
    }
}

/// What a test is of. Each test of an id loads it again, and an object's descriptor never changes.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Value(Value),
    IdOf(Value),
}

struct Test {
    value: Value,
    subject: Subject,
    bits: u64,
    equal: BlockId,
    unequal: BlockId,
}

/// Blocks must be in reverse postorder, so that a chain is met at its head.
fn join_chains(function: &mut Function) -> bool {
    let (definitions, mut changed) = (Definitions::new(function), false);
    for head in function.blocks.ids() {
        let Some(first) = test_in(function, &definitions, head) else { continue };
        let (mut cases, mut seen) = (vec![(first.bits, first.equal)], FxHashSet::from_iter([first.bits]));
        let (mut links, mut otherwise) = (Vec::new(), first.unequal);
        while let Some(next) = test_in(function, &definitions, otherwise)
            && next.subject == first.subject
            && function.blocks[otherwise]
                .insts
                .iter()
                .all(|inst| only_tests(inst, first.subject, &definitions))
            && seen.insert(next.bits)
        {
            cases.push((next.bits, next.equal));
            links.push(std::mem::replace(&mut otherwise, next.unequal));
        }
        if cases.len() >= FEWEST_CASES {
            // The cases may use what the links define.
            for link in links {
                let insts = std::mem::take(&mut function.blocks[link]).insts;
                function.blocks[head].insts.extend(insts);
            }
            function.blocks[head].terminator = Terminator::Switch { value: first.value, cases, otherwise };
            changed = true;
        }
    }
    changed
}

/// A branch with a hint is left as it is.
fn test_in(function: &Function, definitions: &Definitions, block: BlockId) -> Option<Test> {
    let Terminator::Branch { condition, then, otherwise } = function.blocks[block].terminator else {
        return None;
    };
    let condition =
        Some(definitions.condition(condition)).filter(|condition| condition.expected.is_none())?;
    let &Op::Binary { op: op @ (BinaryOp::Eq | BinaryOp::Ne), left: value, right, .. } =
        definitions.of(condition.value)?
    else {
        return None;
    };
    let bits = definitions.constant(right).filter(|_| function.values[value].is_integer())? as u64;
    let subject = match definitions.of(value) {
        Some(&Op::Load(address)) if let Some(object) = described(address, definitions) => {
            Subject::IdOf(object)
        }
        _ => Subject::Value(value),
    };
    let (equal, unequal) =
        if (op == BinaryOp::Eq) != condition.is_negated { (then, otherwise) } else { (otherwise, then) };
    Some(Test { value, subject, bits, equal, unequal })
}

/// The object whose descriptor's id is at this address.
fn described(address: Address, definitions: &Definitions) -> Option<Value> {
    match (definitions.of(address.base)?, address) {
        (&Op::Descriptor(object), Address { offset: 0, index: None, .. }) => Some(object),
        _ => None,
    }
}

/// Whether it is safe, and next to free, to run before the chain's first test.
fn only_tests(inst: &Inst, subject: Subject, definitions: &Definitions) -> bool {
    match inst.op {
        Op::Const(_) | Op::Data(_) | Op::Unary(UnaryOp::Not, _) => true,
        Op::Binary { op: BinaryOp::Eq | BinaryOp::Ne, .. } => true,
        Op::Descriptor(object) => subject == Subject::IdOf(object),
        Op::Load(address) => described(address, definitions).map(Subject::IdOf) == Some(subject),
        _ => false,
    }
}
