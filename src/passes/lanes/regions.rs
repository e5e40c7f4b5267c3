//! Turns the paths from each stop to the next ones into straight code: every lane computes every path, and
//! selects keep the one that it takes.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::Shape;
use super::{cuts, routines};
use crate::ids::Table;
use crate::ir::{BlockId, Inst, Op, PrimitiveId, Program, Scalar, Terminator, UnaryOp, Value};

const MOST_OPERATIONS: usize = 2500;
const SHORT_TURN: usize = 24;

pub struct Plan {
    pub shape: Shape,
    /// One for each stop.
    pub regions: Vec<Region>,
}

pub struct Region {
    /// What a lane brings.
    pub inputs: Vec<Value>,
    /// Each is a loop. A call is made for all lanes at once, between two loops.
    pub stages: Vec<Stage>,
    pub exits: IndexMap<Exit, Way>,
}

#[derive(Default)]
pub struct Stage {
    pub insts: Vec<Inst>,
    pub call: Option<Call>,
}

pub struct Call {
    pub callee: PrimitiveId,
    pub args: Vec<Value>,
    pub result: Value,
    pub is_wanted: Value,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Exit {
    /// A position among the stops.
    Stop(usize),
    Done,
    SetAside,
}

/// The lanes that go somewhere, and what they bring.
pub struct Way {
    pub is_taken: Value,
    pub values: Vec<Value>,
}

/// The same for one edge. A value is missing if no lane that needs it comes this way.
struct Edge {
    is_taken: Value,
    values: Vec<Option<Value>>,
}

impl Region {
    /// Of a loop's lanes, the quarters that must have left it before the rest are packed. Until then those that
    /// have left repeat their last turn, which costs less than packing unless the turn is long.
    pub fn quarters_before_packing(&self) -> u64 {
        let insts = self.stages.iter().flat_map(|stage| &stage.insts);
        match insts.filter(|inst| !matches!(inst.op, Op::Const(_))).count() {
            _ if self.stages.iter().any(|stage| stage.call.is_some()) => 1,
            0..=SHORT_TURN => 3,
            _ => 2,
        }
    }
}

impl Plan {
    pub fn of(shape: Shape, program: &Program) -> Option<Self> {
        let mut types = shape.flat.values.clone();
        let convert = |&stop: &BlockId| {
            let converter =
                Converter { shape: &shape, program, types: &mut types, stages: vec![Stage::default()] };
            converter.region(stop)
        };
        let regions = shape.stops.iter().map(convert).collect::<Option<_>>()?;
        let mut plan = Self { shape, regions };
        plan.shape.flat.values = types;
        let has_references = plan
            .regions
            .iter()
            .flat_map(|it| it.exits.values())
            .flat_map(|way| &way.values)
            .any(|&it| plan.shape.flat.values[it] == Scalar::Ref);
        (plan.operations() <= MOST_OPERATIONS && !has_references).then_some(plan)
    }

    fn stages(&self) -> impl Iterator<Item = &Stage> {
        self.regions.iter().flat_map(|region| &region.stages)
    }

    /// Without those that only find and load the operands.
    pub fn operations(&self) -> usize {
        let counts = |inst: &&Inst| !matches!(inst.op, Op::Const(_) | Op::Load(_));
        self.stages().flat_map(|stage| &stage.insts).filter(counts).count() - self.shape.addressing.len()
    }

    pub fn has_calls(&self) -> bool {
        self.stages().any(|stage| stage.call.is_some())
    }

    /// The backend's compiler unrolls a counted loop, which beats sending lanes round it.
    pub fn suits_plain_loop(&self) -> bool {
        self.regions.len() > 1 && !self.has_calls() && self.shape.has_uniform_loops()
    }
}

struct Converter<'a> {
    shape: &'a Shape,
    program: &'a Program,
    types: &'a mut Table<Value, Scalar>,
    stages: Vec<Stage>,
}

impl Converter<'_> {
    fn stage(&mut self) -> &mut Stage {
        self.stages.last_mut().expect("there is always one")
    }

    fn value(&mut self, op: Op, scalar: Scalar) -> Value {
        let result = self.types.push(scalar);
        self.stage().insts.push(Inst { op, results: vec![result], location: None });
        result
    }

    /// Not `and` or `or`, which would pass on the poison of a conversion that its path would have ruled out.
    fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        if then == otherwise {
            then
        } else {
            self.value(Op::Select { condition, then, otherwise }, self.types[then])
        }
    }

    fn exit_at(&self, id: BlockId) -> Option<Exit> {
        if self.shape.is_usable[id] {
            self.shape.stops.iter().position(|&stop| stop == id).map(Exit::Stop)
        } else {
            Some(Exit::SetAside)
        }
    }

    /// Each block after all that lead to it. `None` if there is a cycle with no stop.
    fn order(&self, start: BlockId) -> Option<Vec<BlockId>> {
        let blocks = &self.shape.flat.blocks;
        let next = |id: BlockId| {
            Vec::from_iter(blocks[id].terminator.successors().filter(|&next| self.exit_at(next).is_none()))
        };
        let parts = crate::ir::graph::components(blocks.len(), &[start], next);
        parts
            .into_iter()
            .rev()
            .map(|part| (part.len() == 1 && !next(part[0]).contains(&part[0])).then(|| part[0]))
            .collect()
    }

    fn join(&mut self, edges: Vec<Edge>, truth: Value) -> Edge {
        let both = |joined: Edge, edge: Edge| {
            let choose = |(old, new)| match (old, new) {
                (Some(old), Some(new)) => Some(self.select(edge.is_taken, new, old)),
                _ => Option::or(old, new),
            };
            let values = joined.values.into_iter().zip(edge.values).map(choose).collect();
            Edge { is_taken: self.select(edge.is_taken, truth, joined.is_taken), values }
        };
        edges.into_iter().reduce(both).expect("a block of the region is reached")
    }

    fn region(mut self, start: BlockId) -> Option<Region> {
        let (shape, flat) = (self.shape, &self.shape.flat);
        let [falsehood, truth] = [0, 1].map(|bits| self.value(Op::Const(bits), Scalar::Bool));
        let results = shape.uniform.iter().flat_map(|inst| &inst.results);
        let uniform: FxHashSet<_> = results.chain(&flat.params()[1..]).copied().collect();
        let inputs = shape.state(start);
        let first = Edge { is_taken: truth, values: inputs.iter().copied().map(Some).collect() };
        let mut arriving = FxHashMap::from_iter([(start, vec![first])]);
        let mut leaving: IndexMap<Exit, (Vec<Value>, Vec<Edge>)> = IndexMap::new();
        for id in self.order(start)? {
            let Edge { is_taken, values } = self.join(arriving.remove(&id)?, truth);
            let mut names: FxHashMap<_, _> =
                shape.state(id).into_iter().zip(values).filter_map(|(old, new)| Some((old, new?))).collect();
            let block = &flat.blocks[id];
            for inst in &block.insts {
                let mut op = inst.op.clone();
                op.operands_mut(|value| {
                    if !uniform.contains(value) {
                        *value = names
                            .get(value)
                            .copied()
                            .unwrap_or_else(|| self.value(Op::Const(0), self.types[*value]));
                    }
                });
                let results = self.add(op, &inst.results, is_taken);
                names.extend(inst.results.iter().copied().zip(results));
            }
            let name = |value: &Value| {
                if uniform.contains(value) { Some(*value) } else { names.get(value).copied() }
            };
            let edges = match block.terminator {
                Terminator::Jump(target, ref args) => vec![(target, is_taken, &args[..])],
                Terminator::Branch { condition, then, otherwise } => {
                    let condition = name(&condition).unwrap_or(falsehood);
                    let opposite = self.value(Op::Unary(UnaryOp::Not, condition), Scalar::Bool);
                    [(then, condition), (otherwise, opposite)]
                        .map(|(to, test)| (to, self.select(is_taken, test, falsehood), &[][..]))
                        .into()
                }
                ref returned => {
                    let edge = Edge { is_taken, values: returned.operands().iter().map(name).collect() };
                    leaving.insert(Exit::Done, (returned.operands().to_vec(), vec![edge]));
                    Vec::new()
                }
            };
            for (target, is_taken, args) in edges {
                let edge =
                    Edge { is_taken, values: args.iter().chain(&shape.live[target]).map(name).collect() };
                match self.exit_at(target) {
                    None => arriving.entry(target).or_default().push(edge),
                    Some(Exit::SetAside) => {
                        leaving.entry(Exit::SetAside).or_default().1.push(Edge { values: Vec::new(), ..edge })
                    }
                    Some(exit) => {
                        leaving.entry(exit).or_insert((shape.state(target), Vec::new())).1.push(edge)
                    }
                }
            }
        }
        let mut exits = IndexMap::new();
        for (exit, (wanted, edges)) in leaving {
            let Edge { is_taken, values } = self.join(edges, truth);
            let or_zero = |(value, like): (Option<Value>, Value)| {
                value.unwrap_or_else(|| self.value(Op::Const(0), self.types[like]))
            };
            exits.insert(
                exit,
                Way { is_taken, values: values.into_iter().zip(wanted).map(or_zero).collect() },
            );
        }
        let stages = self.stages.into_iter().flat_map(|stage| cuts::cut(stage, self.types)).collect();
        Some(Region { inputs, stages, exits })
    }

    /// Returns its results.
    fn add(&mut self, op: Op, like: &[Value], is_taken: Value) -> Vec<Value> {
        let results: Vec<_> = like.iter().map(|&result| self.types.push(self.types[result])).collect();
        match op {
            Op::Unary(UnaryOp::Unlikely, value) => return vec![value],
            Op::Primitive(callee, args) if routines::has_block_form(&self.program.primitives[callee]) => {
                // The other lanes get an argument that is ordinary, and so quick, for every function.
                let one = self.value(Op::Const(1_f64.to_bits()), Scalar::F64);
                let args = args.into_iter().map(|arg| self.select(is_taken, arg, one)).collect();
                self.stage().call = Some(Call { callee, args, result: results[0], is_wanted: is_taken });
                self.stages.push(Stage::default());
            }
            op => self.stage().insts.push(Inst { op, results: results.clone(), location: None }),
        }
        results
    }
}
