//! What can refer to what: a graph of the program's types.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::layout::Record;
use super::frames::held_by_frame;
use crate::ids::{Id, IndexSet, Table, ids};
use crate::ir::graph::components;
use crate::tree::types::{Ty, Type};
use crate::tree::{Collection, Expr, FieldRef, Function, Kind, Local, Op, Program};

ids! {
    NodeId = "n";
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    /// Whatever a place of this type holds.
    Value(Ty),
    Object(Record),
}

#[derive(Clone, Copy)]
struct Edge {
    to: NodeId,
    /// It can be made after something refers to its source.
    is_late: bool,
}

pub struct Heap {
    nodes: IndexSet<Node>,
    edges: Table<NodeId, Vec<Edge>>,
}

pub fn held_in(local: &Local) -> Node {
    if local.in_cell { Node::Object(Record::Cell(local.ty)) } else { Node::Value(local.ty) }
}

impl Heap {
    pub fn new(program: &Program, late: &FxHashSet<FieldRef>) -> Self {
        let cells = program.functions.values().flat_map(|function| function.locals.values());
        let cells = cells.filter(|local| local.in_cell).map(held_in);
        let values = program.types.ids().filter(|&ty| program.types.holds_references(ty)).map(Node::Value);
        let mut heap = Self { nodes: values.chain(cells).collect(), edges: Table::default() };
        let successors = Successors::new(program, late);
        while let Some(&node) = heap.nodes.get_index(heap.edges.len()) {
            let edges = successors
                .of(node)
                .into_iter()
                .map(|(to, is_late)| Edge { to: NodeId::new(heap.nodes.insert_full(to).0), is_late });
            let edges = edges.collect();
            heap.edges.push(edges);
        }
        heap
    }

    fn id(&self, node: Node) -> Option<NodeId> {
        self.nodes.get_index_of(&node).map(NodeId::new)
    }

    pub fn add_late_edge(&mut self, from: Node, to: Node) {
        if let (Some(from), Some(to)) = (self.id(from), self.id(to)) {
            self.edges[from].push(Edge { to, is_late: true });
        }
    }

    /// The objects that a value of this type is, or has as its parts.
    pub fn records_of(&self, ty: Ty) -> Vec<Record> {
        let (mut found, mut visited) = (IndexSet::from_iter(self.id(Node::Value(ty))), 0);
        let mut records = Vec::new();
        while let Some(&id) = found.get_index(visited) {
            visited += 1;
            match self.nodes[id.index()] {
                Node::Object(record) => records.push(record),
                Node::Value(_) => found.extend(self.edges[id].iter().map(|edge| edge.to)),
            }
        }
        records
    }

    /// These records, and all that can lead to one.
    pub fn reaching(&self, records: impl IntoIterator<Item = Record>) -> FxHashSet<Node> {
        let mut pending: Vec<_> =
            records.into_iter().filter_map(|found| self.id(Node::Object(found))).collect();
        let mut found = FxHashSet::default();
        if pending.is_empty() {
            return found;
        }
        let mut sources = self.edges.map(|_| Vec::new());
        for (from, edges) in self.edges.iter() {
            edges.iter().for_each(|edge| sources[edge.to].push(from));
        }
        while let Some(id) = pending.pop() {
            if found.insert(self.nodes[id.index()]) {
                pending.extend(&sources[id]);
            }
        }
        found
    }

    /// The records that can lead to their own kind, each with whether its objects can form a cycle.
    pub fn recursive_records(&self) -> Vec<(Record, bool)> {
        let all: Vec<_> = self.edges.ids().collect();
        let mut records = Vec::new();
        for part in components(all.len(), &all, |id| self.edges[id].iter().map(|edge| edge.to).collect()) {
            if part.len() == 1 {
                continue;
            }
            let members: FxHashSet<_> = part.iter().copied().collect();
            let mut edges = part.iter().flat_map(|&id| &self.edges[id]);
            let is_cyclic = edges.any(|edge| edge.is_late && members.contains(&edge.to));
            records.extend(part.iter().filter_map(|id| match self.nodes[id.index()] {
                Node::Object(record) => Some((record, is_cyclic)),
                Node::Value(_) => None,
            }));
        }
        records
    }
}

struct Successors<'a> {
    program: &'a Program,
    late: &'a FxHashSet<FieldRef>,
    /// For each class, those that are made and are it or extend it.
    instances: FxHashMap<Ty, Vec<Ty>>,
    /// What each field of type `object` is given, which is far less than an `object` can be.
    stored: FxHashMap<FieldRef, IndexSet<Ty>>,
}

/// The types that a function stores in fields of type `object`, but for copies from the same field.
fn stores_of_objects(program: &Program, function: &Function) -> Vec<(FieldRef, Ty)> {
    let source = |value: &Expr| {
        let value = value.before_conversion();
        match value.last().kind {
            Kind::Zero => None,
            Kind::Apply(Op::Field(read), _) => Some((value.ty, Some(read))),
            _ => Some((value.ty, None)),
        }
    };
    let mut temporaries = FxHashMap::<_, Vec<_>>::default();
    function.body.walk(&mut |expr| {
        if let Kind::Apply(Op::SetLocal(local), operands) = &expr.kind
            && function.locals[*local].name.is_empty()
            && !function.params.contains(local)
        {
            temporaries.entry(*local).or_default().extend(source(&operands[0]));
        }
    });
    let mut stores = Vec::new();
    function.body.walk(&mut |expr| {
        let Kind::Apply(Op::SetField(field), operands) = &expr.kind else { return };
        if program.classes[&field.owner].fields[field.index].ty != Ty::OBJECT {
            return;
        }
        let sources = match operands[1].kind {
            Kind::Local(local) if temporaries.contains_key(&local) => temporaries[&local].clone(),
            _ => Vec::from_iter(source(&operands[1])),
        };
        stores.extend(sources.iter().filter(|(_, read)| *read != Some(*field)).map(|&(ty, _)| (*field, ty)));
    });
    stores
}

impl<'a> Successors<'a> {
    fn new(program: &'a Program, late: &'a FxHashSet<FieldRef>) -> Self {
        let mut instances: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for made in program.runtime_types.iter().map(|runtime| runtime.ty) {
            program.types.ancestry(made).for_each(|base| instances.entry(base).or_default().push(made));
        }
        let mut stored: FxHashMap<_, IndexSet<_>> = FxHashMap::default();
        for function in program.functions.values() {
            for (field, ty) in stores_of_objects(program, function) {
                stored.entry(field).or_default().insert(ty);
            }
        }
        Self { program, late, instances, stored }
    }

    fn of(&self, node: Node) -> Vec<(Node, bool)> {
        match node {
            Node::Value(ty) => self.of_value(ty).into_iter().map(|next| (next, false)).collect(),
            Node::Object(Record::Cell(ty)) => vec![(Node::Value(ty), true)],
            Node::Object(Record::Of(ty)) => self.of_object(ty),
        }
    }

    /// As a dynamic type holds it.
    fn boxed(&self, ty: Ty) -> Vec<Node> {
        let types = &self.program.types;
        let members = types.members(ty).into_iter().filter(|&member| member != Ty::NONE);
        let boxed = |member| match types.is_heap(member) {
            true => Node::Value(member),
            false => Node::Object(Record::Of(member)),
        };
        members.map(boxed).collect()
    }

    fn of_value(&self, ty: Ty) -> Vec<Node> {
        let (program, object) = (self.program, |ty| Node::Object(Record::Of(ty)));
        let types = &program.types;
        match &types[ty] {
            _ if types.is_gradual(ty) => {
                let viewed = program.flows.get(&ty).into_iter().flatten().copied().map(Node::Value);
                self.instances.get(&ty).into_iter().flatten().copied().map(object).chain(viewed).collect()
            }
            _ if types.is_boxing(ty) => {
                program.flows.get(&ty).into_iter().flatten().flat_map(|&flow| self.boxed(flow)).collect()
            }
            // An array's type may say more, or less, of its shape than it was made with.
            Type::Class(class, _) if types.array_class == Some(*class) => {
                let base = types.ancestry(ty).last().and_then(|base| self.instances.get(&base));
                base.into_iter().flatten().copied().map(object).collect()
            }
            Type::Class(..) if program.classes.get(&ty).is_some_and(|class| class.external.is_some()) => {
                vec![object(ty)]
            }
            Type::Class(..) => self.instances.get(&ty).into_iter().flatten().copied().map(object).collect(),
            Type::Closure(_) => vec![object(ty)],
            Type::Generator(instance, _) => {
                program.functions.contains_key(instance).then(|| object(ty)).into_iter().collect()
            }
            Type::Tuple(_) | Type::Union(_) | Type::Bound(..) | Type::Scalar(_) => {
                types.parts(ty).into_iter().map(Node::Value).collect()
            }
            _ => Vec::new(),
        }
    }

    fn of_object(&self, ty: Ty) -> Vec<(Node, bool)> {
        let program = self.program;
        match program.types[ty] {
            Type::Class(..) => self.of_instance(ty),
            Type::Closure(id) => {
                let captures = program.closures[id].captures.iter().map(|field| (held_in(field), false));
                captures.chain([(Node::Value(program.closures[id].attributes), true)]).collect()
            }
            Type::Generator(instance, _) => held_by_frame(program, &program.functions[&instance]),
            _ => vec![(Node::Value(ty), false)],
        }
    }

    fn of_instance(&self, ty: Ty) -> Vec<(Node, bool)> {
        let class = &self.program.classes[&ty];
        let is_mutable = class.collection != Some(Collection::Tuple);
        let mut edges = Vec::from_iter(class.items.map(|item| (Node::Value(item), is_mutable)));
        for owner in self.program.field_owners(ty) {
            for (index, declared) in self.program.classes[&owner].fields.iter().enumerate() {
                let field = FieldRef { owner, index };
                let held = match declared.ty {
                    Ty::OBJECT => {
                        self.stored.get(&field).into_iter().flatten().flat_map(|&ty| self.boxed(ty)).collect()
                    }
                    other => vec![Node::Value(other)],
                };
                edges.extend(held.into_iter().map(|held| (held, self.late.contains(&field))));
            }
        }
        edges
    }
}
