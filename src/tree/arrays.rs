//! The types of arrays.
//!
//! All arrays of one dtype are the same kind of object, and a type only says how much is known of its shape.
//! Each is a subclass of the next: a declared shape, its rank alone, any rank, and any dtype.

use std::rc::Rc;

use super::types::{Shape, Ty, Type, Types};

impl Types {
    pub fn is_array(&self, ty: Ty) -> bool {
        self.as_array(ty).is_some()
    }

    /// `None` for an array of any rank, and for what is no array.
    pub fn rank(&self, ty: Ty) -> Option<usize> {
        self.as_array(ty)?.1.rank()
    }

    pub fn is_rankless(&self, ty: Ty) -> bool {
        self.is_array(ty) && self.rank(ty).is_none()
    }

    pub fn shaped_array(&mut self, dtype: Ty, shape: Shape) -> Ty {
        let Some(class) = self.array_class.filter(|_| dtype != Ty::ERROR) else { return Ty::ERROR };
        let shape = self.intern(Type::Shape(Rc::new(shape)));
        self.intern(Type::Class(class, [dtype, shape].into()))
    }

    /// The dtype is `object` where any will do.
    pub fn array_type(&mut self, dtype: Ty, rank: Option<usize>) -> Ty {
        self.shaped_array(dtype, Shape::of_rank(rank))
    }

    /// An array type without its declared extents and layout; any other type unchanged.
    pub fn plain_array(&mut self, ty: Ty) -> Ty {
        self.as_array(ty).map_or(ty, |(dtype, shape)| self.array_type(dtype, shape.rank()))
    }

    /// The type that an array has at run time; any other type unchanged.
    pub fn without_rank(&mut self, ty: Ty) -> Ty {
        self.as_array(ty).map_or(ty, |(dtype, _)| self.array_type(dtype, None))
    }

    pub fn array_element(&self, ty: Ty) -> Option<Ty> {
        self.as_array(ty).map(|(dtype, _)| dtype)
    }

    /// The array type that says one thing less.
    pub fn array_base(&mut self, ty: Ty) -> Option<Ty> {
        self.as_array(ty)?;
        [self.plain_array(ty), self.without_rank(ty), self.array_type(Ty::OBJECT, None)]
            .into_iter()
            .find(|&base| base != ty)
    }

    /// What two arrays of one dtype have in common.
    pub fn common_array(&mut self, first: Ty, second: Ty) -> Option<Ty> {
        let ((dtype, _), (other, _)) = (self.as_array(first)?, self.as_array(second)?);
        let rank = self.rank(first).filter(|&rank| self.rank(second) == Some(rank));
        (dtype == other).then(|| self.array_type(dtype, rank))
    }

    /// Makes one member of a union's arrays of each dtype, since nothing tells them apart at run time.
    pub fn join_arrays(&mut self, members: &mut Vec<Ty>) {
        if members.iter().filter(|&&member| self.is_array(member)).count() < 2 {
            return;
        }
        for member in std::mem::take(members) {
            let mut earlier = members.iter().enumerate();
            match earlier.find_map(|(at, &other)| Some((at, self.common_array(other, member)?))) {
                Some((at, common)) => members[at] = common,
                None => members.push(member),
            }
        }
        members.sort_unstable();
    }

    /// Whether a type has an array of any rank where a value could be known to have one rank.
    pub fn leaves_rank_open(&self, ty: Ty) -> bool {
        match &self[ty] {
            _ if self.array_class.is_none() || self.names.contains_key(&ty) => false,
            Type::Tuple(parts) | Type::Union(parts) => parts.iter().any(|&part| self.leaves_rank_open(part)),
            _ => self.is_rankless(ty),
        }
    }
}
