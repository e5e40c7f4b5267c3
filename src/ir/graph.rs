//! Orders and cycles of control-flow and call graphs, without recursion.

use super::{BlockId, Function};
use crate::ids::{Id, Table};

/// The reachable blocks, each before those that it dominates.
pub fn reverse_postorder(function: &Function) -> Vec<BlockId> {
    let successors = |id: BlockId| function.blocks[id].terminator.successors().rev();
    let mut seen = function.blocks.map(|_| false);
    seen[Function::ENTRY] = true;
    let mut stack = vec![(Function::ENTRY, successors(Function::ENTRY))];
    let mut order = Vec::new();
    while let Some((block, rest)) = stack.last_mut() {
        if let Some(next) = rest.find(|&next| !seen[next]) {
            seen[next] = true;
            stack.push((next, successors(next)));
        } else {
            order.push(*block);
            stack.pop();
        }
    }
    order.reverse();
    order
}

pub fn predecessors(function: &Function) -> Table<BlockId, Vec<BlockId>> {
    let mut table = function.blocks.map(|_| Vec::new());
    for (id, block) in function.blocks.iter() {
        block.terminator.successors().for_each(|next| table[next].push(id));
    }
    table
}

/// The dominator tree of the reachable blocks.
pub(crate) struct Dominators {
    /// In reverse postorder.
    position: Table<BlockId, usize>,
    immediate: Table<BlockId, Option<BlockId>>,
    /// An ancestor and its distance. The distances are skew-binary, so a climb takes logarithmic time.
    leap: Table<BlockId, (BlockId, u32)>,
}

impl Dominators {
    pub fn new(function: &Function, predecessors: &Table<BlockId, Vec<BlockId>>) -> Self {
        let order = reverse_postorder(function);
        let mut tree = Self {
            position: function.blocks.map(|_| 0),
            immediate: function.blocks.map(|_| None),
            leap: function.blocks.map(|_| (Function::ENTRY, 0)),
        };
        order.iter().enumerate().for_each(|(at, &block)| tree.position[block] = at);
        tree.immediate[Function::ENTRY] = Some(Function::ENTRY);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &order[1..] {
                let known =
                    predecessors[block].iter().copied().filter(|&from| tree.immediate[from].is_some());
                let common = known.reduce(|a, b| tree.common(a, b));
                changed |= std::mem::replace(&mut tree.immediate[block], common) != common;
                tree.leap[block] = tree.leap_through(tree.immediate(block));
            }
        }
        tree
    }

    fn leap_through(&self, parent: BlockId) -> (BlockId, u32) {
        let (near, first) = self.leap[parent];
        let (far, second) = self.leap[near];
        if first == second { (far, first + second + 1) } else { (parent, 1) }
    }

    pub fn immediate(&self, block: BlockId) -> BlockId {
        self.immediate[block].unwrap_or(Function::ENTRY)
    }

    /// The nearest block that dominates both.
    pub fn common(&self, mut first: BlockId, mut second: BlockId) -> BlockId {
        while first != second {
            if self.position[first] < self.position[second] {
                std::mem::swap(&mut first, &mut second);
            }
            let (leap, _) = self.leap[first];
            first = if self.position[leap] >= self.position[second] { leap } else { self.immediate(first) };
        }
        first
    }
}

/// The strongly connected components that `roots` reach, each after those that it points to (Tarjan).
pub fn components<I: Id>(count: usize, roots: &[I], successors: impl Fn(I) -> Vec<I>) -> Vec<Vec<I>> {
    const UNSEEN: usize = 0;
    const FINISHED: usize = usize::MAX;
    let mut low = vec![UNSEEN; count];
    let mut open: Vec<I> = Vec::new();
    let mut found = Vec::new();
    for &root in roots {
        let mut path = Vec::new();
        let mut entering = (low[root.index()] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                open.push(node);
                low[node.index()] = open.len();
                path.push((node, open.len(), successors(node)));
            }
            let Some((node, number, rest)) = path.last_mut() else { break };
            match rest.last().copied() {
                Some(next) if low[next.index()] == UNSEEN => entering = Some(next),
                Some(next) => {
                    low[node.index()] = low[node.index()].min(low[next.index()]);
                    rest.pop();
                }
                None => {
                    if low[node.index()] == *number {
                        let component = open.split_off(*number - 1);
                        component.iter().for_each(|member| low[member.index()] = FINISHED);
                        found.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    found
}
