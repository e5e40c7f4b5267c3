//! Makes error paths explicit. A call that may raise becomes an invoke; each path adds its line to the
//! traceback and goes to the handler, or out of the function.

use rustc_hash::FxHashMap;

use super::simplify::remove_unreachable_blocks;
use crate::ids::Table;
use crate::ir::{Block, BlockId, Data, DataId, FuncId, Function, Inst, Location, Op, Program, Terminator};

#[derive(Clone, Copy, PartialEq)]
enum Raises {
    Never,
    Sometimes,
    Always,
}

pub fn insert_error_branches(program: &mut Program) {
    let mut raises = program.functions.map(|_| Raises::Never);
    for group in program.call_groups() {
        let escapes = |id: &FuncId| lets_errors_out(&program.functions[*id], &raises);
        let shared = if group.iter().any(escapes) { Raises::Sometimes } else { Raises::Never };
        for &id in &group {
            raises[id] = if program.functions[id].diverges { Raises::Always } else { shared };
        }
        for id in group {
            let function = &mut program.functions[id];
            let unwind = function.add_block(Vec::new(), Terminator::Unwind);
            Rewriter { function, data: &mut program.data, sites: FxHashMap::default(), unwind }.run(&raises);
        }
    }
}

fn lets_errors_out(function: &Function, raises: &Table<FuncId, Raises>) -> bool {
    let may_raise = |inst: &Inst| matches!(inst.op, Op::Call(callee, _) if raises[callee] != Raises::Never);
    let can_raise =
        |block: &Block| matches!(block.terminator, Terminator::Raise(_)) || block.insts.iter().any(may_raise);
    // A handler counts only if something leads to it.
    let (mut seen, mut pending) = (function.blocks.map(|_| false), vec![Function::ENTRY]);
    while let Some(id) = pending.pop() {
        let block = &function.blocks[id];
        if !std::mem::replace(&mut seen[id], true) {
            match block.handler {
                _ if !can_raise(block) => {}
                Some(handler) => pending.push(handler),
                None => return true,
            }
            pending.extend(block.terminator.successors());
        }
    }
    function.diverges
}

struct Rewriter<'a> {
    function: &'a mut Function,
    data: &'a mut Table<DataId, Data>,
    sites: FxHashMap<Location, DataId>,
    unwind: BlockId,
}

impl Rewriter<'_> {
    fn run(mut self, raises: &Table<FuncId, Raises>) {
        for id in self.function.blocks.ids() {
            self.split(id, raises);
        }
        remove_unreachable_blocks(self.function);
    }

    fn split(&mut self, mut current: BlockId, raises: &Table<FuncId, Raises>) {
        let block = &mut self.function.blocks[current];
        let handler = block.handler.take().unwrap_or(self.unwind);
        let terminator = std::mem::take(&mut block.terminator);
        for inst in std::mem::take(&mut block.insts) {
            let location = inst.location;
            match inst.op {
                Op::Call(callee, args) if raises[callee] == Raises::Sometimes => {
                    let failed = self.function.blocks.push(Block::default());
                    self.fail(failed, location, handler);
                    let ok = self.function.blocks.push(Block { params: inst.results, ..Block::default() });
                    self.function.blocks[current].terminator =
                        Terminator::Invoke { callee, args, ok, failed, location };
                    current = ok;
                }
                Op::Call(callee, _) if raises[callee] == Raises::Always => {
                    self.function.blocks[current].insts.push(inst);
                    return self.fail(current, location, handler);
                }
                _ => self.function.blocks[current].insts.push(inst),
            }
        }
        match terminator {
            Terminator::Raise(location) => self.fail(current, location, handler),
            other => self.function.blocks[current].terminator = other,
        }
    }

    fn fail(&mut self, block: BlockId, location: Option<Location>, handler: BlockId) {
        if let Some(at) = location {
            let site = || {
                self.data.push(Data::Site {
                    location: at,
                    function: self.function.name.clone(),
                    symbol: None,
                })
            };
            let site = *self.sites.entry(at).or_insert_with(site);
            self.function.blocks[block].insts.push(Inst::effect(Op::Trace(site), location));
        }
        self.function.blocks[block].terminator = Terminator::Jump(handler, Vec::new());
    }
}
