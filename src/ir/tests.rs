//! Each rule of the verifier, broken in turn.

use super::*;

/// `b0(v0: bool)` branches to `b1`, which defines `v1` and passes it to `b3`, and to `b2`, which returns.
fn program() -> Program {
    let mut function = Function::new("f".into(), Program::SHARED_UNIT);
    let [condition, number, joined] =
        [Scalar::Bool, Scalar::I64, Scalar::I64].map(|scalar| function.values.push(scalar));
    let constant = Inst { op: Op::Const(1), results: vec![number], location: None };
    let then = function.add_block(vec![constant], Terminator::Jump(BlockId(3), vec![number]));
    let otherwise = function.add_block(Vec::new(), Terminator::Return(Vec::new()));
    function.blocks.push(Block {
        params: vec![joined],
        terminator: Terminator::Return(Vec::new()),
        ..Block::default()
    });
    let terminator = Terminator::Branch { condition, then, otherwise };
    function.blocks[Function::ENTRY] = Block { params: vec![condition], terminator, ..Block::default() };
    Program {
        machine: Machine::default(),
        units: ["library".to_owned()].into_iter().collect(),
        files: Table::default(),
        functions: [function].into_iter().collect(),
        primitives: Table::default(),
        data: Table::default(),
        exports: vec![FuncId(0)],
        stack_overflow: FuncId(0),
        has_signal_handlers: false,
        switching_poll: None,
        threads: Default::default(),
        lifetimes: Lifetimes::default(),
        words: Default::default(),
        alias_classes: 0,
    }
}

fn verdict(damage: impl FnOnce(&mut Function)) -> String {
    let mut program = program();
    damage(&mut program.functions[FuncId(0)]);
    verify(&program, Stage::Counted).err().unwrap_or_default()
}

#[test]
fn a_sound_function_passes_and_prints() {
    assert_eq!(verdict(|_| {}), "");
    assert!(program().to_string().contains("b0(v0: bool):\n    branch v0, b1, b2\n"));
}

#[test]
fn a_definition_dominates_its_uses() {
    let problem = verdict(|f| f.blocks[BlockId(2)].terminator = Terminator::Jump(BlockId(3), vec![Value(1)]));
    assert_eq!(problem, "in f: v1 does not dominate its use in b2");
}

#[test]
fn a_value_is_defined_once() {
    let problem = verdict(|f| f.blocks[BlockId(2)].insts = f.blocks[BlockId(1)].insts.clone());
    assert_eq!(problem, "in f: v1 is defined twice");
}

#[test]
fn operands_have_their_instructions_types() {
    let problem = verdict(|f| f.blocks[BlockId(1)].insts.push(Inst::effect(Op::Retain(Value(1)), None)));
    assert!(problem.contains("ill-typed Retain"), "{problem}");
}

#[test]
fn arguments_match_a_blocks_parameters() {
    let problem = verdict(|f| f.blocks[BlockId(1)].terminator = Terminator::Jump(BlockId(3), vec![Value(0)]));
    assert!(problem.contains("b1 ends in the ill-typed Jump"), "{problem}");
}

#[test]
fn a_branch_owns_its_successors() {
    let problem = verdict(|f| f.blocks[BlockId(3)].terminator = Terminator::Jump(BlockId(2), Vec::new()));
    assert_eq!(problem, "in f: b2 has several predecessors");
}

#[test]
fn nothing_jumps_to_the_entry() {
    let problem =
        verdict(|f| f.blocks[BlockId(2)].terminator = Terminator::Jump(Function::ENTRY, vec![Value(0)]));
    assert_eq!(problem, "in f: the entry block has a predecessor");
}

#[test]
fn what_a_pass_settled_does_not_come_back() {
    let problem = verdict(|f| f.blocks[BlockId(2)].terminator = Terminator::Raise(None));
    assert_eq!(problem, "in f: b2 has an implicit error path");
    let problem = verdict(|f| {
        let slot = f.slots.push(Scalar::Bool);
        f.blocks[BlockId(2)].insts.push(Inst::effect(Op::Set(slot, Value(0)), None));
    });
    assert!(problem.contains("b2 still has Set"), "{problem}");
}

const OWN: Value = Value(3);
const LENT: Value = Value(4);

/// The entry block takes a reference, `LENT`, and makes another, `OWN`. Both ways end in `b3`, after these steps.
fn counts_verdict(then: &[Op], otherwise: &[Op]) -> String {
    verdict(|f| {
        assert_eq!([(); 2].map(|()| f.values.push(Scalar::Ref)), [OWN, LENT]);
        let entry = &mut f.blocks[Function::ENTRY];
        entry.params.push(LENT);
        entry.insts.push(Inst { op: Op::TakePending, results: vec![OWN], location: None });
        f.blocks[BlockId(3)].params.clear();
        for (id, ops) in [(BlockId(1), then), (BlockId(2), otherwise)] {
            f.blocks[id].terminator = Terminator::Jump(BlockId(3), Vec::new());
            for op in ops {
                let results = Vec::from_iter(matches!(op, Op::Load(_)).then(|| f.values.push(Scalar::Ref)));
                f.blocks[id].insts.push(Inst { op: op.clone(), results, location: None });
            }
        }
    })
}

#[test]
fn an_owned_reference_is_consumed_once_on_each_path() {
    use Op::{Load, Release, Retain, SetPending};
    let field = Address { base: LENT, offset: 16, index: None, class: AliasClass(0) };
    let (store, old) = (|value| Op::Store { address: field, value, replaces: false }, Value(5));
    let release = [Release(OWN)];
    for (then, wanted) in [
        (&[SetPending(OWN)][..], ""),
        (&[Retain(OWN), store(OWN), Release(OWN)], ""),
        (&[Load(field), store(OWN), Release(old)], ""),
        (&[], "in f: b3 leaks v3"),
        (&[Retain(LENT), Release(OWN)], "in f: b3 leaks v4"),
        (&[Release(OWN), Release(OWN)], "in f: b1 uses v3 after its last count"),
        (&[store(OWN), Retain(OWN), Release(OWN)], "in f: b1 uses v3 after its last count"),
        (&[store(LENT), Release(OWN)], "in f: b1 gives up v4, which it does not own"),
        (&[Load(field), Release(old), Release(OWN)], "in f: b1 gives up v5, which it does not own"),
    ] {
        assert_eq!(counts_verdict(then, &release), wanted, "{then:?}");
    }
    assert_eq!(counts_verdict(&release, &[]), "in f: the ways into b3 differ in their counts of v3");
}

#[test]
fn a_loop_and_an_error_path_keep_their_counts() {
    let make = |f: &mut Function, id| f.emit(id, Op::TakePending, Scalar::Ref);
    let problem = verdict(|f| {
        make(f, BlockId(3));
        f.blocks[BlockId(3)].terminator = Terminator::Jump(BlockId(3), vec![Value(2)]);
    });
    assert_eq!(problem, "in f: the ways into b3 differ in their counts of v3");
    let problem = verdict(|f| {
        make(f, BlockId(2));
        f.blocks[BlockId(2)].terminator = Terminator::Unwind;
    });
    assert_eq!(problem, "in f: b2 leaks v3");
}
