//! `Callable[..., R]`, which `ParamSpec` and `Concatenate` also give. Its last parameter is `...`, and its result is
//! `Auto` where nothing declares one.
//!
//! A parameter of such a type takes its argument's own type, so a decorator is compiled for each function. Anywhere
//! else it is a dynamic type, and a call raises if the function that it meets cannot take the arguments.

use super::Program;
use super::conversions::Fit;
use super::unify::{Solver, Variance};
use crate::resolve::Origin;
use crate::tree::special::Special;
use crate::tree::types::{DefId, Ty, Type};
use crate::typeck::declare::{Hook, Scope, Side};

impl Program<'_> {
    pub(super) fn open_callable(&mut self, mut leading: Vec<Ty>, result: Ty) -> Type {
        leading.push(self.types.intern(Type::Special(Special::AnyArguments)));
        let result = if self.is_any(result) { self.auto() } else { result };
        Type::Callable(leading.into(), result)
    }

    pub fn auto(&mut self) -> Ty {
        self.types.intern(Type::Special(Special::Auto))
    }

    pub fn is_open_callable(&self, ty: Ty) -> bool {
        matches!(&self.types[ty], Type::Callable(params, _)
            if params.last().is_some_and(|&last| self.types[last] == Type::Special(Special::AnyArguments)))
    }

    pub fn may_be_open_callable(&self, ty: Ty) -> bool {
        self.types.members(ty).into_iter().any(|member| self.is_open_callable(member))
    }

    /// Whether an annotation holds the result of a function that declares none, and so says nothing.
    pub fn is_left_to_infer(&self, ty: Ty) -> bool {
        match self.types[ty] {
            Type::Special(Special::Auto) => true,
            Type::Tuple(_) | Type::Union(_) | Type::Class(..) | Type::Protocol(..)
                if !self.types.names.contains_key(&ty) && !self.is_own_class(ty) =>
            {
                self.types.parts(ty).into_iter().any(|part| self.is_left_to_infer(part))
            }
            _ => false,
        }
    }

    pub fn is_callable(&mut self, ty: Ty) -> bool {
        self.is_function(ty) || self.is_class_value(ty) || self.has_member(Side::Program, ty, "__call__")
    }

    /// The function that `functools.wraps` has renamed; any other type as it is.
    pub fn unwrapped(&self, ty: Ty) -> Ty {
        self.as_hook(ty, Hook::Wrapper).map_or(ty, |args| self.unwrapped(args[0]))
    }

    /// The definition of a function or method.
    pub fn def_of(&mut self, function: Ty) -> Option<DefId> {
        self.is_function(function).then(|| self.called_def(function))?.map(|(def, ..)| def)
    }

    /// What a call of the value runs, and the receiver that it takes as an argument.
    fn called_def(&mut self, callee: Ty) -> Option<(DefId, Scope, Option<Ty>)> {
        let (def, scope) = match self.types[callee].clone() {
            Type::Function(def, owner) => {
                return Some((
                    def,
                    self.def_scope(def, owner),
                    owner.filter(|_| self.decls.defs[def].takes_receiver()),
                ));
            }
            Type::Closure(id) => (self.closure(id).def()?, self.closure(id).scope.clone()),
            Type::Bound(receiver, name) => self.method_of(receiver, &name)?,
            _ => self.method_of(callee, "__call__")?,
        };
        Some((def, scope, None))
    }

    /// The types of a function's positional parameters, and of its result if that is the same for every call.
    fn declared_types(&mut self, callee: Ty) -> (Vec<Ty>, Option<Ty>) {
        let callee = self.unwrapped(callee);
        match self.types[callee].clone() {
            Type::Callable(params, result) => {
                let count = params.len() - usize::from(self.is_open_callable(callee));
                return (params[..count].to_vec(), Some(result).filter(|&ty| !self.is_left_to_infer(ty)));
            }
            Type::Meta(class) | Type::SubclassOf(class) => return (Vec::new(), Some(class)),
            _ => {}
        }
        let Some((def, scope, receiver)) = self.called_def(callee) else { return Default::default() };
        let [def] = self.decls.defs[def].overloads[..] else { return Default::default() };
        let own = &self.decls.defs[def].type_params;
        let signature = self.signature(def, &scope.with_types(own, &vec![Ty::UNKNOWN; own.len()]));
        let positional = signature.params.iter().filter(|param| param.is_positional());
        let params = receiver.into_iter().chain(positional.map(|param| param.ty)).collect();
        (params, signature.result.filter(|&ty| !self.types.is_open(ty)))
    }

    pub(super) fn unify_open_callable(&mut self, solver: &mut Solver, open: Ty, found: Ty) {
        let (mut wanted, (params, declared)) = (self.types.parts(open), self.declared_types(found));
        let (result, auto) = (wanted.pop().unwrap_or(Ty::ERROR), self.auto());
        for (at, open) in wanted.into_iter().enumerate() {
            let found = params.get(at).copied().filter(|&ty| !self.types.is_open(ty));
            self.unify(solver, open, found.unwrap_or(auto), Variance::Covariant);
        }
        match declared {
            Some(declared) => self.unify(solver, result, declared, Variance::Covariant),
            None => self.bind_all(solver, result, auto),
        }
    }

    fn bind_all(&mut self, solver: &mut Solver, open: Ty, found: Ty) {
        match self.types[open] {
            Type::Var(_) => self.unify(solver, open, found, Variance::Covariant),
            _ if self.types.is_open(open) => {
                self.types.parts(open).into_iter().for_each(|part| self.bind_all(solver, part, found))
            }
            _ => {}
        }
    }

    pub(super) fn open_callable_fit(&mut self, from: Ty, result: Ty) -> Option<Fit> {
        let declared =
            self.declared_types(from).1.filter(|_| result != Ty::NONE && !self.is_left_to_infer(result));
        (self.is_callable(from) && declared.is_none_or(|declared| self.fit_type(declared, result).is_some()))
            .then_some(Fit::Widened)
    }

    /// Whether a program's function has the result that its body gives, which its annotation only outlines.
    pub(super) fn is_outline(&mut self, def: DefId, params: &[Ty], result: Ty) -> bool {
        if self.decls.modules.table[self.decls.defs[def].module].origin != Origin::Program {
            return false;
        }
        let takes_function = params.iter().any(|&ty| self.may_be_open_callable(ty));
        let makes_functions = self.decls.defs[def].makes_functions;
        let is_decorator = matches!(self.types[result], Type::Callable(..))
            && self.types.mentions(result, |part| *part == Type::Special(Special::AnyArguments));
        self.is_left_to_infer(result)
            || is_decorator && (takes_function || makes_functions)
            || self.is_any(result) && (takes_function || self.decls.has_packs(def))
            // `def decorate(function: F) -> F`, which gives a wrapper in its place.
            || makes_functions && params.contains(&result) && !self.types.is_dynamic(result) && self.is_function(self.unwrapped(result))
    }
}
