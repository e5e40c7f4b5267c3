//! How values are held: as scalars in registers, and at offsets in objects.
//!
//! A tuple is its items' scalars. A union is a tag and enough scalars for any member, with unused references
//! null; a reference or `None` is one reference that may be null.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ids::IndexSet;
use crate::ir::Scalar;
use crate::tree::types::{Ty, Type};
use crate::tree::{self, FieldRef, Kind, LocalId, Op};

/// A kind of heap object.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Record {
    /// An instance, a closure, a generator's frame or the box of any other type.
    Of(Ty),
    /// A variable shared with nested functions.
    Cell(Ty),
}

/// A region of memory that overlaps no other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Memory {
    Member(Record, usize),
    Items(Ty),
    /// The elements of arrays, which are reached by address.
    Raw,
    Global(tree::GlobalId),
    Descriptor,
}

/// Scalars at offsets.
#[derive(Clone)]
pub struct Member {
    pub memory: Memory,
    pub scalars: Vec<(u32, Scalar)>,
}

#[derive(Clone, Default)]
pub struct RecordLayout {
    pub members: Vec<Member>,
    pub size: u32,
}

impl RecordLayout {
    /// Items start on a boundary that suits every scalar.
    pub fn items_offset(&self) -> u32 {
        self.size.next_multiple_of(8)
    }
}

pub struct UnionLayout {
    pub members: Vec<Ty>,
    /// Where each member's scalars are among the union's.
    pub positions: Vec<Vec<usize>>,
    pub scalars: Vec<Scalar>,
    pub is_nullable: bool,
}

/// The members at the head of a generator's frame.
pub const FRAME_STATE: usize = 0;
pub const FRAME_PORTS: usize = 1;

pub struct Layouts<'a> {
    program: &'a tree::Program,
    pointer_bytes: u32,
    scalars: FxHashMap<Ty, Rc<[Scalar]>>,
    unions: FxHashMap<Ty, Rc<UnionLayout>>,
    records: FxHashMap<Record, Rc<RecordLayout>>,
    blocks: FxHashMap<Record, Rc<RecordLayout>>,
    /// For each class whose fields come from more than one chain of bases, the classes that they come from.
    joined: Vec<IndexSet<Ty>>,
}

impl<'a> Layouts<'a> {
    pub fn new(program: &'a tree::Program, pointer_bytes: u32) -> Self {
        let is_joining = |ty| {
            program.types.orders.contains_key(&ty)
                || program.classes.get(&ty).is_some_and(|it| !it.lenders.is_empty())
        };
        let joined = program.classes.keys().filter(|&&class| program.types.ancestry(class).any(is_joining));
        Self {
            joined: joined.map(|&class| program.field_owners(class)).collect(),
            blocks: FxHashMap::default(),
            program,
            pointer_bytes,
            scalars: FxHashMap::default(),
            unions: FxHashMap::default(),
            records: FxHashMap::default(),
        }
    }

    pub fn pointer_bytes(&self) -> u32 {
        self.pointer_bytes
    }

    pub fn scalars(&mut self, ty: Ty) -> Rc<[Scalar]> {
        if let Some(known) = self.scalars.get(&ty) {
            return known.clone();
        }
        let types = &self.program.types;
        let scalars: Vec<_> = match &types[ty] {
            Type::Bool => vec![Scalar::Bool],
            Type::Int(int) => vec![match int.bits {
                8 => Scalar::I8,
                16 => Scalar::I16,
                32 => Scalar::I32,
                _ => Scalar::I64,
            }],
            Type::Word => vec![Scalar::I64],
            Type::Float(16) => vec![Scalar::I16],
            Type::Float(32) => vec![Scalar::F32],
            Type::Float(_) => vec![Scalar::F64],
            Type::Tuple(items) => items.iter().flat_map(|&item| self.scalars(item).to_vec()).collect(),
            Type::Union(_) => self.union(ty).scalars.clone(),
            Type::Bound(inner, _) | Type::Scalar(inner) => self.scalars(*inner).to_vec(),
            _ if types.is_heap(ty) => vec![Scalar::Ref],
            _ => Vec::new(),
        };
        self.scalars.entry(ty).or_insert(scalars.into()).clone()
    }

    pub fn union(&mut self, ty: Ty) -> Rc<UnionLayout> {
        if let Some(known) = self.unions.get(&ty) {
            return known.clone();
        }
        let types = &self.program.types;
        let members = types.members(ty);
        let is_nullable =
            members.len() == 2 && members.contains(&Ty::NONE) && members.iter().any(|&m| types.is_heap(m));
        let tag = if members.len() > 256 { Scalar::I32 } else { Scalar::I8 };
        let mut scalars = if is_nullable { Vec::new() } else { vec![tag] };
        let first = scalars.len();
        let mut positions = Vec::new();
        for &member in &members {
            let mut taken = Vec::new();
            for &scalar in self.scalars(member).iter() {
                let free = (first..scalars.len()).find(|at| scalars[*at] == scalar && !taken.contains(at));
                taken.push(free.unwrap_or_else(|| {
                    scalars.push(scalar);
                    scalars.len() - 1
                }));
            }
            positions.push(taken);
        }
        self.unions
            .entry(ty)
            .or_insert(Rc::new(UnionLayout { members, positions, scalars, is_nullable }))
            .clone()
    }

    /// The scalars of a value, then its flag if it is tracked.
    fn tracked_scalars(&mut self, ty: Ty, tracked: bool) -> Vec<Scalar> {
        self.scalars(ty).iter().copied().chain(tracked.then_some(Scalar::Bool)).collect()
    }

    pub fn local_scalars(&mut self, local: &tree::Local) -> Vec<Scalar> {
        if local.in_cell { vec![Scalar::Ref] } else { self.tracked_scalars(local.ty, local.tracked) }
    }

    fn place(&self, end: &mut u32, scalars: &[Scalar]) -> Vec<(u32, Scalar)> {
        let place = |&scalar: &Scalar| {
            let bytes = scalar.bytes(self.pointer_bytes);
            let offset = end.next_multiple_of(bytes);
            *end = offset + bytes;
            (offset, scalar)
        };
        scalars.iter().map(place).collect()
    }

    /// An item's scalars, and the distance between items.
    pub fn item(&mut self, ty: Ty) -> (Member, u32) {
        let (scalars, mut end) = (self.scalars(ty), 0);
        let alignment = scalars.iter().map(|scalar| scalar.bytes(self.pointer_bytes)).max().unwrap_or(1);
        let member = Member { memory: Memory::Items(ty), scalars: self.place(&mut end, &scalars) };
        (member, end.max(1).next_multiple_of(alignment))
    }

    pub fn field(&mut self, field: FieldRef) -> Member {
        self.block(Record::Of(field.owner)).members[field.index].clone()
    }

    pub fn record(&mut self, record: Record) -> Rc<RecordLayout> {
        if let Some(known) = self.records.get(&record) {
            return known.clone();
        }
        let blocks = match record {
            Record::Of(ty) if self.program.classes.contains_key(&ty) => {
                let mut owners = Vec::from_iter(self.program.field_owners(ty));
                owners.sort_by_cached_key(|&owner| self.precedence(owner));
                owners.into_iter().map(Record::Of).collect()
            }
            _ => vec![record],
        };
        let mut layout = RecordLayout { members: Vec::new(), size: 2 * self.pointer_bytes };
        for block in
            blocks.into_iter().map(|block| self.block(block)).filter(|block| !block.members.is_empty())
        {
            layout.members.extend(block.members.iter().cloned());
            layout.size = layout.size.max(block.size);
        }
        self.records.entry(record).or_insert(Rc::new(layout)).clone()
    }

    /// The library's fields come first, where its C expects them, and a base's before its subclass's.
    fn precedence(&self, class: Ty) -> (bool, usize, Ty) {
        (self.program.classes[&class].is_own, self.program.types.ancestry(class).count(), class)
    }

    /// A record's own members. A class's have the same place in every subclass, so with several bases they follow
    /// those of each class that precedes it in any object, and a field is always one load.
    fn block(&mut self, record: Record) -> Rc<RecordLayout> {
        if let Some(known) = self.blocks.get(&record) {
            return known.clone();
        }
        let mut layout = RecordLayout { members: Vec::new(), size: 2 * self.pointer_bytes };
        if let Record::Of(class) = record
            && self.program.classes.contains_key(&class)
        {
            let joined = self.joined.iter().filter(|owners| owners.contains(&class)).flatten().copied();
            let mut earlier: IndexSet<_> = self.program.types.ancestry(class).chain(joined).collect();
            earlier.retain(|&other| {
                self.program.classes.contains_key(&other) && self.precedence(other) < self.precedence(class)
            });
            let ends = earlier.into_iter().map(|other| self.block(Record::Of(other)));
            layout.size = ends
                .filter(|block| !block.members.is_empty())
                .fold(layout.size, |size, it| size.max(it.size));
        }
        for (at, scalars) in self.own_members(record).into_iter().enumerate() {
            let scalars = self.place(&mut layout.size, &scalars);
            layout.members.push(Member { memory: Memory::Member(self.aliased(record), at), scalars });
        }
        self.blocks.entry(record).or_insert(Rc::new(layout)).clone()
    }

    /// The containers of one class that are used as a gradual type have their fields in the same memory.
    fn aliased(&self, record: Record) -> Record {
        let (types, Record::Of(ty)) = (&self.program.types, record) else { return record };
        let is_kin = |&(&to, _): &(&Ty, _)| types.class_of(to) == types.class_of(ty) && types.is_gradual(to);
        let views = self.program.flows.iter().filter(is_kin);
        let shared: Vec<_> = views.flat_map(|(to, sources)| sources.iter().chain([to])).copied().collect();
        Record::Of(shared.iter().copied().min().filter(|_| shared.contains(&ty)).unwrap_or(ty))
    }

    fn own_members(&mut self, record: Record) -> Vec<Vec<Scalar>> {
        let program = self.program;
        let ty = match record {
            Record::Cell(ty) => return vec![self.tracked_scalars(ty, true)],
            Record::Of(ty) => ty,
        };
        match program.types[ty] {
            Type::Class(..) => program.classes[&ty]
                .fields
                .iter()
                .map(|field| self.tracked_scalars(field.ty, field.tracked))
                .collect(),
            Type::Closure(id) => {
                let attributes = self.scalars(program.closures[id].attributes).to_vec();
                program.closures[id]
                    .captures
                    .iter()
                    .map(|field| self.local_scalars(field))
                    .chain([attributes])
                    .collect()
            }
            Type::Generator(instance, _) => {
                let ports = program.functions[&instance].generator.into_iter().flat_map(|it| it.ports);
                [vec![Scalar::I32]].into_iter().chain(ports.map(|ty| self.scalars(ty).to_vec())).collect()
            }
            _ => vec![self.scalars(ty).to_vec()],
        }
    }
}

/// The checker's table also has locals from attempts that it discarded.
pub fn used_locals(function: &tree::Function) -> Vec<LocalId> {
    let mut locals: Vec<_> =
        function.params.iter().chain(function.captures.iter().flatten()).copied().collect();
    function.body.walk(&mut |expr| match &expr.kind {
        Kind::Local(local)
        | Kind::LocalIsSet(local)
        | Kind::Apply(Op::SetLocal(local) | Op::Unset(local), _) => locals.push(*local),
        Kind::Try(parts) => locals.push(parts.caught),
        Kind::Closure(_, captures) => locals.extend(captures.iter().filter_map(|capture| match capture {
            tree::Capture::Cell(local) => Some(*local),
            tree::Capture::Value(_) => None,
        })),
        _ => {}
    });
    locals.sort_unstable();
    locals.dedup();
    locals
}
