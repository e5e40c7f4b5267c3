//! A switch as branches, for whoever reads an IR that has none.

use super::{BinaryOp, Block, BlockId, Function, Op, Scalar, Terminator, Value};

/// So many cases are tested one by one in their own order, which predicts better than a search. More are halved first.
const MOST_IN_A_ROW: usize = 16;

impl Function {
    /// Makes each switch a row of tests, or a binary search among such rows.
    pub(crate) fn expand_switches(&mut self) {
        for id in self.blocks.ids() {
            let Terminator::Switch { value, mut cases, otherwise } = self.blocks[id].terminator.clone()
            else {
                continue;
            };
            if cases.len() > MOST_IN_A_ROW {
                cases.sort_unstable();
            }
            self.search(id, value, &cases, otherwise);
        }
    }

    fn search(&mut self, block: BlockId, value: Value, cases: &[(u64, BlockId)], missed: BlockId) {
        let mut compare = |op, bits| {
            let right = self.emit(block, Op::Const(bits), self.values[value]);
            self.emit(block, Op::Binary { op, signed: false, left: value, right }, Scalar::Bool)
        };
        self.blocks[block].terminator = match *cases {
            [] => Terminator::Jump(missed, Vec::new()),
            [(bits, then), ref rest @ ..] if cases.len() <= MOST_IN_A_ROW => {
                let (condition, otherwise) =
                    (compare(BinaryOp::Eq, bits), self.blocks.push(Block::default()));
                self.search(otherwise, value, rest, missed);
                Terminator::Branch { condition, then, otherwise }
            }
            _ => {
                let (low, high) = cases.split_at(cases.len() / 2);
                let condition = compare(BinaryOp::Lt, high[0].0);
                let [then, otherwise] = [low, high].map(|half| {
                    let next = self.blocks.push(Block::default());
                    self.search(next, value, half, missed);
                    next
                });
                Terminator::Branch { condition, then, otherwise }
            }
        };
    }
}
