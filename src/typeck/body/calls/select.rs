//! Chooses the overload and the type arguments for a call, or says why there are none.

use std::ops::Range;
use std::rc::Rc;

use super::arguments::{Argument, Misfit, pair};
use crate::diagnostics::{Code, Span};
use crate::tree::interface::ParamKind;
use crate::tree::special::Special;
use crate::tree::types::{ClosureId, DefId, Name, Ty, Type};
use crate::tree::{Expr, Kind, Op};
use crate::typeck::body::ctypes::constant_param;
use crate::typeck::body::{Body, is_stored};
use crate::typeck::declare::Member;
use crate::typeck::declare::{DefaultValue, Hook, Scope};
use crate::typeck::program::{Action, Fit, Found, Param, Signature, Solver, Variance};
use crate::typeck::report::Report;

/// The type parameter that holds `Callee::attribute`.
pub const ATTRIBUTE: &str = "name of the attribute";

#[derive(Clone)]
pub struct Callee {
    pub def: DefId,
    /// The type whose method it is. Its arguments are open when a generic class is called without them.
    pub owner: Option<Ty>,
    /// The object, or a nested function's closure.
    pub receiver: Option<Expr>,
    pub closure: Option<ClosureId>,
    /// Set when the receiver's type at run time decides what runs.
    pub dispatch: Option<Action>,
    /// The constant name that `__getattr__` or its kin is compiled for.
    pub attribute: Option<Name>,
    /// The same, for a function that names one of C's symbols by a parameter.
    pub constant: Option<Name>,
    /// The class being instantiated, when this is its `__init__`.
    pub makes: Option<Ty>,
}

impl Callee {
    pub fn new(def: DefId, owner: Option<Ty>) -> Self {
        Self {
            def,
            owner,
            receiver: None,
            closure: None,
            dispatch: None,
            attribute: None,
            constant: None,
            makes: None,
        }
    }
}

pub struct Choice<'a> {
    pub def: DefId,
    pub scope: Scope,
    pub signature: Rc<Signature<'a>>,
    /// The parameter of each argument.
    pub paired: Vec<usize>,
    pub makes: Option<Ty>,
    pub hint: Option<Ty>,
    pub fit: Fit,
}

pub enum Refusal {
    Misfit(Misfit),
    /// An argument, and the parameter's name and type.
    Argument(usize, String, Ty),
    NoOverload,
}

/// An overload with its type parameters still open.
struct Candidate<'a> {
    def: DefId,
    scope: Scope,
    signature: Rc<Signature<'a>>,
    paired: Vec<usize>,
    /// How many of the variables are the class's, and how many there are in all.
    class_variables: usize,
    variables: usize,
}

impl<'a> Body<'_, 'a> {
    fn callee_scope(&mut self, callee: &Callee, def: DefId, owner: Option<Ty>, own: &[Ty]) -> Scope {
        let scope = callee
            .closure
            .map(|id| self.program.closure(id).scope.clone())
            .unwrap_or_else(|| self.program.def_scope(def, owner));
        let name = Vec::from_iter(
            callee.attribute.clone().map(|name| self.program.types.intern(Type::Keyword(name))),
        );
        let constant = Vec::from_iter(
            callee.constant.clone().map(|text| self.program.types.intern(Type::Keyword(text))),
        );
        scope
            .with_types(&self.decls.defs[def].type_params, own)
            .with_types(&Vec::from_iter(constant.iter().map(|_| constant_param(def))), &constant)
            .with_types(&vec![ATTRIBUTE.into(); name.len()], &name)
    }

    /// The scope in which an overload's type parameters are variables, and the numbers of those. The class's come before.
    fn open_scope(&mut self, callee: &Callee, def: DefId) -> (Scope, Range<usize>) {
        let open_class = callee.makes.or(callee.owner).filter(|&class| self.program.types.is_open(class));
        let first = open_class.map_or(0, |class| self.program.types.parts(class).len());
        let numbers = first..first + self.decls.defs[def].type_params.len();
        let own = self.program.type_variables(numbers.clone());
        (self.callee_scope(callee, def, callee.owner, &own), numbers)
    }

    pub(super) fn open_signature(&mut self, callee: &Callee, def: DefId) -> Rc<Signature<'a>> {
        let (scope, _) = self.open_scope(callee, def);
        self.program.signature(def, &scope)
    }

    fn candidate(&mut self, callee: &Callee, def: DefId, args: &[Argument]) -> Result<Candidate<'a>, Misfit> {
        let (scope, Range { start: class_variables, end: variables }) = self.open_scope(callee, def);
        let signature = self.program.signature(def, &scope);
        Ok(Candidate {
            def,
            paired: pair(&signature.params, args)?,
            scope,
            signature,
            class_variables,
            variables,
        })
    }

    pub fn pairing(&mut self, callee: &Callee, args: &[Argument]) -> Option<(Rc<Signature<'a>>, Vec<usize>)> {
        let candidate = self.candidate(callee, self.decls.defs[callee.def].overloads[0], args).ok()?;
        Some((candidate.signature, candidate.paired))
    }

    fn expectation(&mut self, callee: &Callee, candidate: &Candidate, hint: Option<Ty>) -> Solver {
        let mut solver = Solver::new(candidate.variables);
        if let (Some(result), Some(hint)) = (callee.makes.or(candidate.signature.result), hint) {
            self.program.expect_result(
                &mut solver,
                result,
                hint,
                callee.makes.is_some() && candidate.paired.is_empty(),
            );
        }
        solver
    }

    /// The marker of each argument's parameter. The overload is not chosen yet, so all that pair must agree.
    fn agreed_markers(
        &mut self,
        callee: &Callee,
        first: &Candidate,
        others: impl Iterator<Item = DefId>,
        args: &[Argument],
    ) -> Vec<Option<Special>> {
        let marker =
            |candidate: &Candidate, at: usize| candidate.signature.params[candidate.paired[at]].marker;
        let mut agreed: Vec<_> = (0..args.len()).map(|at| marker(first, at)).collect();
        if agreed.iter().any(Option::is_some) {
            for other in others.filter_map(|def| self.candidate(callee, def, args).ok()) {
                for (at, agreed) in agreed.iter_mut().enumerate() {
                    *agreed = agreed.filter(|&agreed| marker(&other, at) == Some(agreed));
                }
            }
        }
        agreed
    }

    /// Checks the arguments from left to right, each with what is known by then of its parameter.
    pub(super) fn check_against(&mut self, callee: &Callee, args: &mut [Argument<'a>], hint: Option<Ty>) {
        if args.iter().all(|arg| arg.source.is_none()) {
            return;
        }
        let mut overloads = self.decls.defs[callee.def].overloads.iter().copied();
        let Some(candidate) = overloads.find_map(|def| self.candidate(callee, def, args).ok()) else {
            return self.check_arguments(args);
        };
        let markers = self.agreed_markers(callee, &candidate, overloads, args);
        let mut solver = self.expectation(callee, &candidate, hint);
        let mut earlier = None;
        for ((arg, &param), marker) in args.iter_mut().zip(&candidate.paired).zip(markers) {
            let param = &candidate.signature.params[param];
            let (open, is_variadic) = (
                param.item.unwrap_or(param.ty),
                param.is_variadic() && param.item.is_none() || arg.is_spread,
            );
            // A plain `T` that an earlier argument only had to fit is no reason to convert this one.
            let solution = if matches!(self.program.types[open], Type::Var(_)) {
                solver.exact_solution()
            } else {
                solver.solution()
            };
            let wanted = Some(self.program.substitute(open, &solution)).filter(|&ty| {
                !is_variadic && !self.program.types.is_open(ty) && !self.program.types.is_incomplete(ty)
            });
            // `set()` after a collection of sets, or as a mapping's default, is one more of them.
            let is_empty = arg
                .source
                .and_then(|source| source.as_call_expr())
                .is_some_and(|call| call.arguments.is_empty());
            let wanted = wanted.or_else(|| {
                let value = callee.owner.and_then(|owner| self.program.types.parts(owner).get(1).copied());
                is_empty
                    .then(|| value.or_else(|| self.program.element_type(earlier?)))?
                    .filter(|&ty| !self.program.types.is_open(ty))
            });
            self.converting(param.converts, |this| this.check_marked_argument(arg, wanted, marker));
            earlier = Some(arg.value.ty);
            if !is_variadic && !matches!(self.program.types[open], Type::Callable(..)) {
                self.program.unify(&mut solver, open, arg.value.ty, Variance::Covariant);
            }
        }
    }

    pub(super) fn select(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
    ) -> Result<Choice<'a>, Refusal> {
        self.select_among(&self.decls.defs[callee.def].overloads, callee, args, hint)
    }

    pub(super) fn select_among(
        &mut self,
        overloads: &[DefId],
        callee: &Callee,
        args: &[Argument<'a>],
        hint: Option<Ty>,
    ) -> Result<Choice<'a>, Refusal> {
        let (mut refusals, mut converted) = (Vec::new(), None);
        for &def in overloads {
            let candidate = match self.candidate(callee, def, args) {
                Ok(candidate) => candidate,
                Err(misfit) if overloads.len() == 1 => return Err(Refusal::Misfit(misfit)),
                Err(_) => continue,
            };
            let mut outcome = self.solve(callee, &candidate, args, hint);
            if hint.is_some()
                && candidate.variables > 0
                && outcome.as_ref().ok().is_none_or(|choice| self.converts_for_hint(choice, args))
            {
                outcome =
                    self.solve(callee, &candidate, args, None).or_else(|refusal| outcome.or(Err(refusal)));
            }
            match outcome {
                Ok(choice) if choice.fit > Fit::Converted => return Ok(choice),
                Ok(choice) => converted = converted.or(Some(choice)),
                Err(refusal) => refusals.push(refusal),
            }
        }
        // Each member of a union may have an overload of its own, which is better than converting it.
        let can_split =
            overloads.len() > 1 && args.iter().any(|arg| self.program.types.is_union(arg.value.ty));
        match converted.filter(|_| !can_split) {
            Some(choice) => Ok(choice),
            None => Err(self.telling_refusal(refusals, args)),
        }
    }

    /// `list(range(3))` is a list of ints, also where one of floats is wanted.
    fn converts_for_hint(&mut self, choice: &Choice, args: &[Argument]) -> bool {
        let mut pairs = args.iter().zip(&choice.paired);
        self.displays_keep_classes()
            && pairs.any(|(arg, &at)| self.program.loses_class(arg.value.ty, choice.signature.params[at].ty))
    }

    /// The only one, or one whose cause lies in a function that is passed.
    fn telling_refusal(&mut self, mut refusals: Vec<Refusal>, args: &[Argument]) -> Refusal {
        if refusals.len() > 1 {
            refusals.retain(|refusal| matches!(*refusal, Refusal::Argument(at, _, wanted) if self.program.error_in_callee(args[at].value.ty, wanted).is_some()));
        }
        refusals.pop().unwrap_or(Refusal::NoOverload)
    }

    fn solve(
        &mut self,
        callee: &Callee,
        candidate: &Candidate<'a>,
        args: &[Argument<'a>],
        hint: Option<Ty>,
    ) -> Result<Choice<'a>, Refusal> {
        let Candidate { def, ref paired, class_variables, .. } = *candidate;
        let mut solver = self.expectation(callee, candidate, hint);
        if candidate.variables > 0 {
            self.learn_from_arguments(&mut solver, callee, candidate, args);
            self.learn_from_keywords(&mut solver, callee, candidate, args);
        }
        let mut solution = solver.solution();
        if let (Some(&Type::Var(number)), Some(hint)) =
            (candidate.signature.result.map(|ty| &self.program.types[ty]), hint)
        {
            solution.get_mut(number as usize).map(|unsolved| unsolved.get_or_insert(hint));
        }
        self.complete_empty(&mut solution, callee, args, hint);
        solution.iter_mut().for_each(|unsolved| _ = unsolved.get_or_insert(Ty::EMPTY));
        let own: Vec<_> = solution[class_variables..].iter().copied().flatten().collect();
        let [owner, makes] =
            [callee.owner, callee.makes].map(|ty| ty.map(|ty| self.program.substitute(ty, &solution)));
        let (scope, signature) = if candidate.variables == 0 {
            (candidate.scope.clone(), candidate.signature.clone())
        } else {
            let scope = self.callee_scope(callee, def, owner, &own);
            let signature = self.program.signature(def, &scope);
            (scope, signature)
        };
        let mut fit = Fit::Exact;
        for (at, (arg, &index)) in args.iter().zip(paired).enumerate() {
            let (param, open) = (&signature.params[index], &candidate.signature.params[index]);
            if !self.is_packed(open) {
                let (mut wanted, given) = (param.item.unwrap_or(param.ty), self.given_type(arg));
                let found = if arg.is_spread {
                    self.program.fit_type(given, wanted)
                } else if param.item.is_none() && self.is_taken_as_given(callee, &arg.value, wanted) {
                    Some(Fit::Widened)
                } else {
                    self.fit(&arg.value, wanted)
                };
                let found = found.or_else(|| {
                    wanted = self.is_kept_by(def).then(|| self.program.kept(given, wanted))?;
                    self.program.fit_type(given, wanted).map(|_| Fit::Converted)
                });
                let found = found.filter(|_| self.is_accepted_literal(param, &scope, &arg.value));
                fit = fit.min(found.ok_or_else(|| Refusal::Argument(at, param.name.to_string(), wanted))?);
            }
        }
        Ok(Choice { def, scope, signature, paired: paired.clone(), makes, hint, fit })
    }

    /// The `[]` in `d.get(key, [])` or `sum(lists, [])` is of the kind that the call deals in.
    fn complete_empty(
        &mut self,
        solution: &mut [Option<Ty>],
        callee: &Callee,
        args: &[Argument],
        hint: Option<Ty>,
    ) {
        for ty in solution.iter_mut().flatten() {
            let is_display =
                args.iter().any(|arg| arg.value.ty == *ty && matches!(arg.value.kind, Kind::Display(..)));
            if !is_display || !self.program.types.is_incomplete(*ty) {
                continue;
            }
            let mut known = callee.owner.map(|owner| self.program.types.parts(owner)).unwrap_or_default();
            known.extend(args.iter().filter_map(|arg| self.program.element_type(arg.value.ty)).chain(hint));
            known.retain(|&other| {
                !self.program.types.is_open(other)
                    && self.program.types.class_of(other) == self.program.types.class_of(*ty)
            });
            let adapts = |this: &mut Self, other| {
                args.iter().all(|arg| arg.value.ty != *ty || this.fit(&arg.value, other).is_some())
            };
            *ty = known
                .into_iter()
                .find(|&other| self.program.merge(*ty, other) == other && adapts(self, other))
                .unwrap_or(*ty);
        }
    }

    /// `*args: Ts` and `**names: Ks` take any arguments; `*args: int` takes ints.
    fn is_packed(&self, open: &Param) -> bool {
        open.is_variadic()
            && open.item.is_none()
            && matches!(self.program.types[open.ty], Type::Var(_) | Type::Error)
    }

    fn learn_from_arguments(
        &mut self,
        solver: &mut Solver,
        callee: &Callee,
        candidate: &Candidate<'a>,
        args: &[Argument<'a>],
    ) {
        let mut pairs = Vec::new();
        let mut implied = Vec::new();
        for (index, param) in candidate.signature.params.iter().enumerate() {
            let given: Vec<_> = args
                .iter()
                .zip(&candidate.paired)
                .filter(|(_, paired)| **paired == index)
                .map(|(arg, _)| arg)
                .collect();
            if self.is_packed(param) {
                let stand_ins = given
                    .iter()
                    .map(|arg| Argument { value: self.placeholder(arg.value.ty), ..Argument::clone(arg) });
                implied.push((param.ty, self.pack(stand_ins.collect(), self.decls.nowhere()).ty));
            } else if let (Some(default @ DefaultValue::Expr(value, scope)), [], true) =
                (&param.default, &given[..], self.program.types.is_open(param.ty))
            {
                let ty = match callee.closure {
                    Some(id) if is_stored(default) => self.stored_default(id, &candidate.signature, index).1,
                    _ if self.decls.is_library(scope.module) => {
                        self.aside(Scope::of(scope.module), |this| this.expr(value, None).ty)
                    }
                    _ => self.aside(Scope::of(scope.module), |this| {
                        this.default_argument(default, Ty::UNKNOWN, this.span(value)).ty
                    }),
                };
                implied.push((param.ty, ty));
            } else {
                let open = param.item.unwrap_or(param.ty);
                for arg in given {
                    if arg.is_spread {
                        implied.push((open, self.given_type(arg)));
                    } else {
                        pairs.push((open, &arg.value));
                    }
                }
            }
        }
        self.unify_arguments(solver, &pairs);
        implied.into_iter().for_each(|(open, ty)| self.program.unify(solver, open, ty, Variance::Covariant));
    }

    /// `dict(a=1)`, and the like for its subclasses, has the keywords as keys.
    fn learn_from_keywords(
        &mut self,
        solver: &mut Solver,
        callee: &Callee,
        candidate: &Candidate,
        args: &[Argument],
    ) {
        let Some(class) = callee.makes else { return };
        let (dict, text) = (self.decls.hook_class(Hook::Dict), self.program.hook_type(Hook::Str, &[]));
        let Some(open) = self.program.ancestor(class, dict) else { return };
        // Pairs that are lists say only one type, for both.
        let [key, value] = self.program.types.parts(open)[..] else { return };
        let [key, solved] = [key, value].map(|part| self.program.substitute(part, &solver.solution()));
        if solved == value
            && !self.program.types.is_open(key)
            && candidate.signature.positional_count() > 0
            && &*self.decls.defs[candidate.def].name == "__init__"
        {
            self.program.unify(solver, value, key, Variance::Covariant);
        }
        for (arg, &param) in args.iter().zip(&candidate.paired) {
            if candidate.signature.params[param].kind == ParamKind::Keywords {
                for (part, found) in
                    self.program.types.parts(open).into_iter().zip([text, self.given_type(arg)])
                {
                    self.program.unify(solver, part, found, Variance::Covariant);
                }
            }
        }
    }

    fn is_accepted_literal(&mut self, param: &Param<'a>, scope: &Scope, value: &Expr) -> bool {
        param.literals.is_none_or(|literals| {
            if let Kind::If(arms) = &value.kind {
                return arms[1..].iter().all(|arm| self.is_accepted_literal(param, scope, arm));
            }
            self.aside(scope.clone(), |this| {
                literals.iter().any(|literal| this.expr(literal, None).constant_key() == value.constant_key())
            })
        })
    }

    pub(super) fn callee_name(&self, callee: &Callee) -> String {
        let def = &self.decls.defs[callee.def];
        match (callee.makes.or(callee.owner), &*def.name) {
            (Some(class), "__init__" | "__new__") => self.program.runtime_name(class),
            (Some(class), name) => format!("{}.{name}", self.program.runtime_name(class)),
            (None, name) => name.to_owned(),
        }
    }

    /// A method refuses an item that its container could have held, had it been made wider.
    pub fn refine_receiver(&mut self, callee: &Callee, args: &[Argument<'a>]) {
        if let Some((receiver, wanted)) = callee.receiver.as_ref().zip(self.wider_receiver(callee, args)) {
            self.refine(receiver, wanted);
        } else if let Some(receiver) = callee.receiver.as_ref().filter(|_| self.is_permissive()) {
            // As in `lists.extend(other_lists)`.
            args.iter().for_each(|arg| self.refine_contents(&arg.value, receiver.ty));
        }
        for (at, wanted) in self.wider_arguments(callee, args) {
            self.refine(&args[at].value, wanted);
        }
    }

    /// The same, of a method such as `items.append` that is wanted as a `Callable`.
    pub fn refine_for_callable(&mut self, method: &Expr, wanted: Ty) {
        let callable = self.program.without(wanted, Ty::NONE);
        if let (Type::Bound(ty, name), Type::Callable(params, _)) =
            (self.program.types[method.ty].clone(), self.program.types[callable].clone())
            && let Some(found @ Found { member: Member::Method(_), .. }) = self.find_member(ty, &name)
        {
            let callee = self.method_callee(method.clone().then_apply(Op::Retype, ty), found, &name);
            let args: Vec<_> = params.iter().map(|&param| self.placeholder(param).into()).collect();
            self.refine_receiver(&callee, &args);
        }
    }

    /// The same of a generic function and the containers that it is given, as in `heappush(heap, item)`.
    pub(super) fn wider_arguments(&mut self, callee: &Callee, args: &[Argument<'a>]) -> Vec<(usize, Ty)> {
        let first = self.decls.defs[callee.def].overloads[0];
        let candidate = self.candidate(callee, first, args).ok();
        let Some(candidate) = candidate.filter(|it| it.variables > 0 && self.is_permissive()) else {
            return Vec::new();
        };
        let mut solver = Solver::widening(candidate.variables);
        self.learn_from_arguments(&mut solver, callee, &candidate, args);
        let wider = |(at, (arg, &param)): (usize, (&Argument, &usize))| {
            let wanted = self.program.substitute(candidate.signature.params[param].ty, &solver.solution());
            let is_wider = wanted != arg.value.ty
                && !self.program.types.is_open(wanted)
                && self.program.is_same_container(arg.value.ty, wanted)
                && self.program.fit_type(arg.value.ty, wanted).is_none();
            is_wider.then_some((at, wanted))
        };
        args.iter().zip(&candidate.paired).enumerate().filter_map(wider).collect()
    }

    pub fn wider_receiver(&mut self, callee: &Callee, args: &[Argument<'a>]) -> Option<Ty> {
        let receiver = callee.receiver.as_ref()?.ty;
        let class = self.program.types.class_of(receiver)?;
        let (current, open) = (self.program.types.parts(receiver), self.program.open_type(class));
        let owner =
            callee.owner.and_then(|owner| self.program.ancestor(open, self.program.types.class_of(owner)?));
        let widened = Callee { makes: Some(open), ..Callee::new(callee.def, owner) };
        let wanted = self.select(&widened, args, None).ok()?.makes.filter(|_| !current.is_empty())?;
        let args: Vec<_> = current
            .into_iter()
            .zip(self.program.types.parts(wanted))
            .map(|(old, new)| self.program.merge(old, new))
            .collect();
        Some(self.program.class_type(class, &args)).filter(|&wider| wider != receiver)
    }

    pub(super) fn refuse(
        &mut self,
        callee: &Callee,
        args: &[Argument<'a>],
        refusal: Refusal,
        span: Span,
    ) -> Expr {
        self.refine_receiver(callee, args);
        let name = self.callee_name(callee);
        match refusal {
            Refusal::Misfit(Misfit { message, hint }) => {
                self.error_with_hint(Code::BadArguments, span, format!("`{name}()` {message}"), hint)
            }
            Refusal::Argument(at, param, wanted) => {
                let role = if name.ends_with("__") || name.contains("._") {
                    String::new()
                } else {
                    format!(" for `{param}` of `{name}()`")
                };
                let given = Expr { ty: self.given_type(&args[at]), ..args[at].value.clone() };
                self.mismatch(&given, wanted, &role)
            }
            Refusal::NoOverload => {
                let shown = args.iter().map(|arg| {
                    arg.name.iter().map(|name| format!("{name}=")).collect::<String>()
                        + &self.program.show(arg.value.ty)
                });
                self.error(
                    Code::BadArguments,
                    span,
                    format!("`{name}()` cannot be called with ({})", shown.collect::<Vec<_>>().join(", ")),
                )
            }
        }
    }

    /// Literals, displays and functions come last, since they adapt to what the other arguments settle.
    fn unify_arguments(&mut self, solver: &mut Solver, pairs: &[(Ty, &Expr)]) {
        let rank = |this: &Self, (open, value): (Ty, &Expr)| match value.kind {
            _ if this
                .program
                .types
                .members(open)
                .iter()
                .any(|&member| matches!(this.program.types[member], Type::Callable(..))) =>
            {
                2
            }
            Kind::Int(_) | Kind::Float(_) | Kind::Display(..) | Kind::Apply(Op::Tuple, _) => 1,
            _ => 0,
        };
        let mut pairs: Vec<_> = pairs.iter().filter(|(open, _)| self.program.types.is_open(*open)).collect();
        pairs.sort_by_key(|&&pair| rank(self, pair));
        for &(open, value) in pairs {
            let settled = self.program.substitute(open, &solver.solution());
            let adapts = match value.kind {
                Kind::Int(_) | Kind::Float(_) => self.adopts(value, settled),
                Kind::Display(..) => {
                    !self.program.types.is_open(settled)
                        && !self.program.types.is_incomplete(settled)
                        && self.fit(value, settled).is_some()
                }
                _ => false,
            };
            if !adapts {
                self.program.unify(solver, open, value.ty, Variance::Covariant);
            }
        }
    }
}
