//! Types, interned so that equal types have equal ids.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::GeneratorKind;
use super::special::Special;
use crate::ids::{Table, ids};
use crate::resolve::ModuleId;

ids! {
    Ty = "t";
    ClassId = "class";
    /// A `def`, or the first of a group of overloads.
    DefId = "def";
    /// A function at particular types.
    InstanceId = "i";
    /// Nested code, with the types that it captures.
    ClosureId = "closure";
}

pub type Name = Rc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    pub bits: u8,
    pub signed: bool,
}

impl IntType {
    pub fn range(self) -> std::ops::RangeInclusive<i128> {
        if self.signed {
            -(1 << (self.bits - 1))..=(1 << (self.bits - 1)) - 1
        } else {
            0..=(1 << self.bits) - 1
        }
    }

    pub fn holds(self, other: Self) -> bool {
        self.range().contains(other.range().start()) && self.range().contains(other.range().end())
    }
}

/// What the type of an array says of its axes. A `None` in place of a number is one that may vary.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// `None` for any rank.
    pub extents: Option<Vec<Option<i64>>>,
    /// `None` when the program does not say. It binds only what crosses the C ABI.
    pub layout: Option<Layout>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    C,
    Fortran,
    /// In bytes.
    Strides(Vec<Option<i64>>),
}

impl Shape {
    pub fn of_rank(rank: Option<usize>) -> Self {
        Self { extents: rank.map(|rank| vec![None; rank]), layout: None }
    }

    pub fn rank(&self) -> Option<usize> {
        self.extents.as_ref().map(Vec::len)
    }

    /// Whether no array has both shapes.
    pub fn contradicts(&self, other: &Self) -> bool {
        let (Some(own), Some(other)) = (&self.extents, &other.extents) else { return false };
        own.len() != other.len()
            || own.iter().zip(other).any(|pair| matches!(pair, (Some(a), Some(b)) if a != b))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of an expression whose error is already reported.
    Error,
    /// Of an expression that does not finish.
    Never,
    /// Of the items of a container that nothing was put in.
    Empty,
    None,
    Bool,
    Int(IntType),
    /// The library's lengths, offsets and addresses, which are never large. It is the type of places and of the
    /// machine's operands. To read one gives an `int`, so nothing is ever inferred to be one.
    Word,
    Float(u8),
    /// One of NumPy's scalars, held as this number.
    Scalar(Ty),
    Tuple(Rc<[Ty]>),
    /// Two or more members, none a union or a subclass of another.
    Union(Rc<[Ty]>),
    Class(ClassId, Rc<[Ty]>),

    // Dynamic types: a boxed value of any type that the program converts to them.
    Object,
    Protocol(ClassId, Rc<[Ty]>),
    Callable(Rc<[Ty]>, Ty),
    /// `type[T]`.
    SubclassOf(Ty),

    /// A nested function, held as what it captured.
    Closure(ClosureId),
    /// The frame of a function that suspends.
    Generator(InstanceId, GeneratorKind),
    /// A method with its receiver.
    Bound(Ty, Name),

    // Types with one value, which takes no space.
    /// A type used as a value.
    Meta(Ty),
    /// A generic class without its arguments.
    Generic(ClassId),
    /// A function, with the type that it was looked up on if it is a method.
    Function(DefId, Option<Ty>),
    Module(ModuleId),
    Special(Special),
    /// The name of a keyword argument in `**names`. Unpacking its pair gives it as a str.
    Keyword(Name),
    /// The second type argument of an array.
    Shape(Rc<Shape>),

    /// A type parameter of a call that is being solved.
    Var(u32),
}

impl Type {
    pub const UINT64: Self = Self::Int(IntType { bits: 64, signed: false });
}

impl Ty {
    pub const ERROR: Self = Self(0);
    pub const NEVER: Self = Self(1);
    pub const EMPTY: Self = Self(2);
    pub const NONE: Self = Self(3);
    pub const BOOL: Self = Self(4);
    pub const INT: Self = Self(5);
    pub const FLOAT: Self = Self(6);
    pub const OBJECT: Self = Self(7);
    /// A part of a signature that is known only once the type parameters are.
    pub const UNKNOWN: Self = Self(8);
    pub const WORD: Self = Self(9);
    /// The library's class `Any`, which has no instances: a reference of this type is held as an `object` is.
    pub const ANY: Self = Self(10);

    /// Takes every value, and holds `None` as null.
    pub fn is_top(self) -> bool {
        self == Self::OBJECT || self == Self::ANY
    }

    /// No value of the type exists in a program that runs, so every operation on it is accepted.
    pub fn is_void(self) -> bool {
        self <= Self::EMPTY
    }
}

pub struct Types {
    table: Table<Ty, Type>,
    ids: FxHashMap<Type, Ty>,
    /// The first base of each class type that has been asked about.
    pub bases: FxHashMap<Ty, Option<Ty>>,
    /// All that each of those with several bases inherits from, in order.
    pub orders: FxHashMap<Ty, Vec<Ty>>,
    /// Recursive types, which can only be shown by name.
    pub names: FxHashMap<Ty, Name>,
    /// `None` in a program that does not mention arrays.
    pub array_class: Option<ClassId>,
    /// What the annotation `Any` means: `Ty::ANY`, or where there are Python objects, one of those.
    pub any: Ty,
    /// The classes that are gradual once a type argument mentions `Any`.
    gradual_classes: Vec<ClassId>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self {
            table: Table::default(),
            ids: FxHashMap::default(),
            bases: FxHashMap::default(),
            orders: FxHashMap::default(),
            names: FxHashMap::default(),
            array_class: None,
            any: Ty::ANY,
            gradual_classes: Vec::new(),
        };
        let int = Type::Int(IntType { bits: 64, signed: true });
        let fixed = [Type::Error, Type::Never, Type::Empty, Type::None, Type::Bool, int, Type::Float(64)];
        for kind in fixed.into_iter().chain([Type::Object, Type::Var(u32::MAX), Type::Word]) {
            types.intern(kind);
        }
        assert_eq!(types.reserve(), Ty::ANY);
        types
    }
}

impl std::ops::Index<Ty> for Types {
    type Output = Type;
    fn index(&self, ty: Ty) -> &Type {
        &self.table[ty]
    }
}

impl Types {
    pub fn intern(&mut self, kind: Type) -> Ty {
        *self.ids.entry(kind).or_insert_with_key(|kind| self.table.push(kind.clone()))
    }

    /// An id for a recursive type, which `define` completes.
    pub fn reserve(&mut self) -> Ty {
        self.table.push(Type::Error)
    }

    pub fn define(&mut self, reserved: Ty, kind: Type, name: Name) {
        self.names.insert(reserved, name);
        self.table[reserved] = kind.clone();
        self.ids.insert(kind, reserved);
    }

    pub fn define_any(&mut self, class: ClassId, gradual_classes: Vec<ClassId>) {
        self.table[Ty::ANY] = Type::Class(class, Rc::default());
        self.ids.insert(self.table[Ty::ANY].clone(), Ty::ANY);
        self.gradual_classes = gradual_classes;
    }

    pub fn mentions_any(&self, ty: Ty) -> bool {
        self.mentions(ty, |part| *part == self[self.any])
    }

    /// A container of `Any`, or one of its buffers. At run time it may be one with other type arguments.
    pub fn is_gradual(&self, ty: Ty) -> bool {
        self.class_of(ty).is_some_and(|class| self.gradual_classes.contains(&class)) && self.mentions_any(ty)
    }

    /// Whether retyping a `from` lets it be used as a gradual `to`.
    pub fn is_view(&self, from: Ty, to: Ty) -> bool {
        from != to && self.class_of(from) == self.class_of(to) && self.is_gradual(to)
    }

    /// Holds whatever the program converts to it, in a box if need be.
    pub fn is_boxing(&self, ty: Ty) -> bool {
        ty == Ty::ANY || self.is_dynamic(ty)
    }

    pub fn count(&self) -> usize {
        self.table.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = Ty> + use<> {
        self.table.ids()
    }

    pub fn tuple(&mut self, items: impl IntoIterator<Item = Ty>) -> Ty {
        self.intern(Type::Tuple(items.into_iter().collect()))
    }

    /// The members of a union; any other type is its own only member.
    pub fn members(&self, ty: Ty) -> Vec<Ty> {
        match &self[ty] {
            Type::Union(members) => members.to_vec(),
            _ => vec![ty],
        }
    }

    pub fn has_member(&self, ty: Ty, member: Ty) -> bool {
        ty == member || matches!(&self[ty], Type::Union(members) if members.contains(&member))
    }

    pub fn is_union(&self, ty: Ty) -> bool {
        matches!(self[ty], Type::Union(_))
    }

    pub fn is_number(&self, ty: Ty) -> bool {
        matches!(self[ty], Type::Bool | Type::Int(_) | Type::Float(_))
    }

    /// The number in one of NumPy's scalars; any other type unchanged.
    pub fn plain_number(&self, ty: Ty) -> Ty {
        if let Type::Scalar(number) = self[ty] { number } else { ty }
    }

    pub fn class_of(&self, ty: Ty) -> Option<ClassId> {
        match self[ty] {
            Type::Class(class, _) => Some(class),
            _ => None,
        }
    }

    /// The dtype and shape of an array. The dtype is `object` for one that is declared without any.
    pub fn as_array(&self, ty: Ty) -> Option<(Ty, Rc<Shape>)> {
        match &self[ty] {
            Type::Class(class, args) if self.array_class == Some(*class) => match &self[args[1]] {
                Type::Shape(shape) => Some((args[0], shape.clone())),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_dynamic(&self, ty: Ty) -> bool {
        matches!(self[ty], Type::Object | Type::Protocol(..) | Type::Callable(..) | Type::SubclassOf(_))
    }

    /// Held as one reference to an object that says what it is, so it needs no box.
    pub fn is_heap(&self, ty: Ty) -> bool {
        self.is_dynamic(ty) || matches!(self[ty], Type::Class(..) | Type::Closure(_) | Type::Generator(..))
    }

    /// Has one value, known at compile time.
    pub fn is_static(&self, ty: Ty) -> bool {
        matches!(
            self[ty],
            Type::Meta(_) | Type::Generic(_) | Type::Function(..) | Type::Module(_) | Type::Special(_)
        )
    }

    pub fn holds_references(&self, ty: Ty) -> bool {
        match &self[ty] {
            Type::Tuple(parts) | Type::Union(parts) => parts.iter().any(|&part| self.holds_references(part)),
            Type::Bound(inner, _) | Type::Scalar(inner) => self.holds_references(*inner),
            _ => self.is_heap(ty),
        }
    }

    /// The types that a type is directly made of.
    pub fn parts(&self, ty: Ty) -> Vec<Ty> {
        self.each_part(ty).collect()
    }

    fn each_part(&self, ty: Ty) -> impl Iterator<Item = Ty> {
        let (listed, last): (&[Ty], _) = match &self[ty] {
            Type::Tuple(parts) | Type::Union(parts) | Type::Class(_, parts) | Type::Protocol(_, parts) => {
                (parts, None)
            }
            Type::Callable(params, result) => (params, Some(*result)),
            Type::SubclassOf(part) | Type::Meta(part) | Type::Bound(part, _) | Type::Scalar(part) => {
                (&[], Some(*part))
            }
            _ => (&[], None),
        };
        listed.iter().copied().chain(last)
    }

    pub fn mentions(&self, ty: Ty, wanted: impl Fn(&Type) -> bool) -> bool {
        // Most parts have none of their own, and then this list stays empty and is never allocated.
        let (mut compound, mut next) = (Vec::new(), Some(ty));
        let mut done = 0;
        while let Some(whole) = next {
            for part in self.each_part(whole) {
                if wanted(&self[part]) {
                    return true;
                }
                if self.each_part(part).next().is_some() && !compound.contains(&part) {
                    compound.push(part);
                }
            }
            (next, done) = (compound.get(done).copied(), done + 1);
        }
        wanted(&self[ty])
    }

    /// Counts every occurrence of a part, as laying the type out or showing it would.
    pub fn is_larger_than(&self, ty: Ty, limit: usize) -> bool {
        let (mut pending, mut count) = (vec![ty], 0);
        while let Some(part) = pending.pop().filter(|_| count <= limit) {
            count += 1;
            if !self.names.contains_key(&part) {
                pending.extend(self.parts(part));
            }
        }
        count > limit
    }

    pub fn is_open(&self, ty: Ty) -> bool {
        self.mentions(ty, |part| matches!(part, Type::Var(_)))
    }

    pub fn is_incomplete(&self, ty: Ty) -> bool {
        self.mentions(ty, |part| *part == Type::Empty)
    }

    /// The type and its known bases, nearest first.
    pub fn ancestry(&self, ty: Ty) -> impl Iterator<Item = Ty> {
        let only_base =
            |ty: &Ty| self.bases.get(ty).copied().flatten().filter(|_| !self.orders.contains_key(ty));
        let chain = std::iter::successors(Some(ty), only_base);
        chain.flat_map(|ty| [ty].into_iter().chain(self.orders.get(&ty).into_iter().flatten().copied()))
    }
}
