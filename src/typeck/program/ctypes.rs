//! The types of the objects of `ctypes`. An array's length is no part of its type: the object has it.

use std::rc::Rc;

use ruff_python_ast as ast;

use super::{Annotator, Fact, Found, Program};
use crate::ids::IndexSet;
use crate::tree::types::{Ty, Type};
use crate::typeck::declare::{CType, Constant, Evaluator, Field, Hook, Member, Side, Symbol};

#[derive(Default)]
pub struct Symbols {
    /// A library keeps its functions in this order.
    numbered: IndexSet<Ty>,
    /// The settings that were read before any was seen to be given.
    awaited: IndexSet<Fact>,
}

impl Program<'_> {
    /// The type of an instance.
    pub fn of_c_type(&mut self, ty: &CType) -> Ty {
        let (hook, args) = match ty {
            &CType::Class(class) => return self.class_type(class, &[]),
            &CType::Swapped(class) => (Hook::CSwapped, vec![self.class_type(class, &[])]),
            CType::Pointer(target) => (Hook::CPointer, vec![self.of_c_type(target)]),
            CType::Array(item, _) => (Hook::CArray, vec![self.of_c_type(item)]),
            CType::Function { result, params, uses_errno } => {
                let mut value = |ty: &CType| {
                    let instance = self.of_c_type(ty);
                    self.types.intern(Type::Meta(instance))
                };
                let result = result.as_deref().map_or(Ty::NONE, &mut value);
                let params: Vec<_> = params.iter().map(value).collect();
                (
                    Hook::CFunction,
                    vec![result, self.types.tuple(params), if *uses_errno { Ty::BOOL } else { Ty::NONE }],
                )
            }
        };
        self.hook_type(hook, &args)
    }

    /// The reverse, with zero for each length and nothing of a function's prototype.
    pub fn c_type(&self, ty: Ty) -> Option<CType> {
        let class = self.types.class_of(ty).filter(|_| self.decls.uses_ctypes())?;
        let inner = |hook| self.c_type(self.as_hook(ty, hook)?[0]);
        if let Some(CType::Class(simple)) = inner(Hook::CSwapped) {
            return Some(CType::Swapped(simple));
        }
        let function = CType::Function { result: None, params: Rc::default(), uses_errno: false };
        (self.decls.is_c_class(class).then_some(CType::Class(class)))
            .or_else(|| Some(CType::Pointer(Rc::new(inner(Hook::CPointer)?))))
            .or_else(|| Some(CType::Array(Rc::new(inner(Hook::CArray)?), 0)))
            .or_else(|| self.is_hook(ty, Hook::CFunction).then_some(function))
    }

    /// Whether a value of this type is a C type, as `c_int` and `c_int * 3` are.
    pub fn is_c_type_value(&self, ty: Ty) -> bool {
        matches!(self.types[ty], Type::Meta(instance) if self.c_type(instance).is_some())
            || self.is_hook(ty, Hook::CShaped)
    }

    /// Whether its type arguments say what it is, so that no others can stand for them.
    pub fn is_exact_generic(&self, ty: Ty) -> bool {
        self.types.class_of(ty).is_some_and(|class| self.decls.is_exact_class(class))
    }

    pub fn c_field(&self, record: Ty, name: &str) -> Option<Field> {
        let class = self.types.class_of(record).filter(|&it| self.decls.derives_from(it, Hook::CRecord))?;
        self.decls.c_layout(class).ok()?.field(name).cloned()
    }

    pub fn is_c_library(&self, ty: Ty) -> bool {
        self.types.class_of(ty).is_some_and(|class| self.decls.derives_from(class, Hook::CLibrary))
    }

    /// Whether it is a structure's field or a library's symbol, for which the compiler writes the code.
    pub fn is_c_member(&self, member: Member) -> bool {
        matches!(member, Member::Property(getter, _) if self.decls.hook(Hook::CMember) == Symbol::Def(getter))
    }

    /// To a program, a library has every attribute. The linker says which are missing.
    pub(super) fn c_symbol(&self, side: Side, ty: Ty, name: &str) -> Option<Found> {
        let is_special =
            name.starts_with("__") && name.ends_with("__") || ["_name", "_handle"].contains(&name);
        match self.decls.hook(Hook::CMember) {
            Symbol::Def(def)
                if side == Side::Program && !is_special && !name.contains(' ') && self.is_c_library(ty) =>
            {
                Some(Found { member: Member::Property(def, None), owner: ty, is_default: false })
            }
            _ => None,
        }
    }

    pub fn symbol_number(&mut self, name: Ty) -> usize {
        self.c_symbols.numbered.insert_full(name).0
    }

    /// The types that a foreign function's `argtypes` or its kin is given. `None` until all code has had its say, since
    /// what was inferred from a default could not be taken back.
    pub fn c_settings(&mut self, fact: Fact) -> Option<Vec<Ty>> {
        let found = self.facts.read(fact);
        self.c_symbols.awaited.extend(found.is_none().then_some(fact));
        found.map(|listed| self.types.parts(listed))
    }

    pub fn note_c_setting(&mut self, fact: Fact, ty: Ty) {
        let known = self.facts.peek(fact);
        // Code that never runs changes nothing for code that does.
        if known.is_some() && self.facts.read(Fact::Unreached).is_some() {
            return;
        }
        let mut listed: IndexSet<_> =
            known.map(|it| self.types.parts(it)).unwrap_or_default().into_iter().collect();
        listed.insert(ty);
        let listed = self.types.tuple(listed);
        self.facts.set(fact, listed);
    }

    /// For when nothing more can be learned. Returns whether any was awaited.
    pub fn assume_no_c_settings(&mut self) -> bool {
        let (mut awaited, none) = (std::mem::take(&mut self.c_symbols.awaited), self.types.tuple([]));
        awaited.retain(|&fact| self.facts.peek(fact).is_none());
        awaited.iter().for_each(|&fact| self.facts.set(fact, none));
        !awaited.is_empty()
    }
}

impl Annotator<'_, '_> {
    /// `POINTER(c_int)`, `c_int * 3`, or a name for such a type.
    pub(super) fn c_annotation(&mut self, expr: &ast::Expr) -> Option<Ty> {
        if !self.decls.uses_ctypes() || self.decls.is_library(self.scope.module) {
            return None;
        }
        match Evaluator::new(self.decls, self.scope).evaluate(expr) {
            Ok(Constant::Type(ty)) => Some(self.program.of_c_type(&ty)),
            _ => None,
        }
    }
}
