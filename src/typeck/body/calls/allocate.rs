//! A program's own `__new__`. It is a class method here, and `object.__new__` gives an object with no field set.

use ruff_python_ast as ast;

use super::arguments::Argument;
use super::select::Callee;
use crate::diagnostics::{Code, Span};
use crate::tree::special::Special;
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, Op, Test};
use crate::typeck::body::Body;
use crate::typeck::declare::{FieldDecl, Flavor, Member, Side};
use crate::typeck::program::{Action, Found};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    fn own_def(&self, found: Option<Found>) -> Option<DefId> {
        let Member::Method(def) = found?.member else { return None };
        (!self.decls.is_library(self.decls.defs[def].module)).then_some(def)
    }

    pub(super) fn own_new(&mut self, ty: Ty) -> Option<DefId> {
        let found =
            self.program.is_own_class(ty).then(|| self.program.find_member(Side::Program, ty, "__new__"))?;
        self.own_def(found)
    }

    /// Calls `__new__`, then `__init__` if that gave an instance of the class.
    pub(super) fn construct_by_new(
        &mut self,
        ty: Ty,
        new: Option<DefId>,
        mut args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        if self.program.types.is_open(ty) {
            let message = "postc cannot infer the type arguments of a class that defines `__new__`";
            return self.error_with_hint(
                Code::CannotInfer,
                span,
                message,
                Some("give them, as in `Box[int](...)`"),
            );
        }
        let (callee, mut steps) = (new.map(|new| Callee::new(new, Some(ty))), Vec::new());
        callee.iter().for_each(|callee| self.check_against(callee, &mut args, None));
        let args = self.hold_arguments(args, &mut steps);
        let made = match callee {
            Some(callee) => self.call_def(callee, args.clone(), None, span),
            None => self.allocate(ty, args.clone(), span),
        };
        if self.program.flavor(ty) == Some(Flavor::NamedTuple) {
            return made.after(steps);
        }
        let made = self.per_member(made, |this, made| {
            // An annotation such as `-> "Base"` serves the subclasses too.
            let made =
                if this.program.is_subtype(ty, made.ty) { this.narrow_checked(made, ty) } else { made };
            if made.ty.is_void() || !this.program.is_subtype(made.ty, ty) {
                return made;
            }
            let mut steps = Vec::new();
            let made = this.hold(made, &mut steps);
            let mut run = this.initialize(made.clone(), args.clone(), span);
            if this.is_polymorphic(&made) && new.is_some() {
                let is_exact = made.clone().then_apply(Op::Test(Test::Exactly(made.ty)), Ty::BOOL);
                let other = this.dispatch(made.clone(), Action::Initialize, args.clone(), Ty::NONE, span);
                run = Expr::choose(is_exact, run, other, Ty::NONE);
            }
            steps.push(run);
            made.after(steps)
        });
        made.after(steps)
    }

    /// In a dispatcher, a class whose `__init__` does not take the arguments is an error only if it turns up.
    pub(super) fn initialize(&mut self, made: Expr, args: Vec<Argument<'a>>, span: Span) -> Expr {
        let Some(Found { member: Member::Method(def), owner, .. }) = self.find_member(made.ty, "__init__")
        else {
            return Expr::none(span);
        };
        let name = self.program.runtime_name(made.ty);
        let (may_refuse, callee) =
            (self.is_exact(&made), Callee { receiver: Some(made), ..Callee::new(def, Some(owner)) });
        if may_refuse && self.select(&callee, &args, None).is_err() {
            return self.raise_type_error(&format!("{name}.__init__() does not take these arguments"), span);
        }
        self.call_def(callee, args, None, span)
    }

    /// `super().__new__(cls, ...)` and `Class.__new__(cls, ...)`.
    pub(super) fn call_new(
        &mut self,
        holder: &'a ast::Expr,
        mut args: Vec<Argument<'a>>,
        span: Span,
    ) -> Expr {
        if args.first().is_none_or(|class| class.name.is_some() || class.is_spread) {
            return self.error(Code::BadArguments, span, "`__new__()` needs the class as its first argument");
        }
        self.check_argument(&mut args[0], None);
        let class = args.remove(0).value;
        let (Type::Meta(ty) | Type::SubclassOf(ty)) = self.program.types[class.ty] else {
            return if class.ty.is_void() { class } else { self.unsupported(span, "`__new__()` of this") };
        };
        let is_super =
            holder.as_call_expr().is_some_and(|call| self.special(&call.func) == Some(Special::Super));
        let (found, holder) = match self.scope().owner.filter(|_| is_super) {
            Some((own, _)) => {
                (self.program.find_inherited(Side::Program, ty, own, "__new__"), Expr::none(span))
            }
            None => {
                let holder = self.expr(holder, None);
                let (Type::Meta(named) | Type::SubclassOf(named)) = self.program.types[holder.ty] else {
                    return if holder.ty.is_void() {
                        holder
                    } else {
                        self.unsupported(span, "`__new__()` of this")
                    };
                };
                (self.program.find_member(Side::Program, named, "__new__"), holder)
            }
        };
        let is_known = matches!(self.program.types[class.ty], Type::Meta(_));
        let is_replaced_below =
            matches!(self.program.types[holder.ty], Type::SubclassOf(_)) && self.is_overridden(ty, "__new__");
        match self.own_def(found) {
            Some(def) if is_known => {
                self.call_def(Callee::new(def, Some(ty)), args, None, span).after(vec![class])
            }
            None if is_known => self.allocate(ty, args, span).after(vec![class]),
            None if args.is_empty() && !is_replaced_below => {
                self.dispatch(class, Action::Allocate, args, ty, span)
            }
            _ => self.unsupported(span, "this `__new__()` of a class that is known only at run time"),
        }
        .after(vec![holder])
    }

    /// What the `__new__` of `object`, an exception, a NamedTuple or a value base does.
    pub(super) fn allocate(&mut self, ty: Ty, mut args: Vec<Argument<'a>>, span: Span) -> Expr {
        if self.program.flavor(ty) == Some(Flavor::NamedTuple)
            && let Some(Found { member: Member::Method(def), owner, .. }) = self.find_member(ty, "__init__")
        {
            return self.call_def(
                Callee { makes: Some(ty), ..Callee::new(def, Some(owner)) },
                args,
                None,
                span,
            );
        }
        self.check_arguments(&mut args);
        if let Some(made) = self.wrap_value(ty, args.clone(), span) {
            return made;
        }
        let (is_exception, mut steps) = (self.program.is_exception(ty), Vec::new());
        let is_ready = |class| match self.decls.is_library(self.decls.classes[class].module) {
            true => is_exception,
            false => self.decls.classes[class]
                .fields
                .iter()
                .all(|field| field.tracked || &*field.name == FieldDecl::TABLE),
        };
        let is_plain = matches!(self.program.flavor(ty), Some(Flavor::Plain | Flavor::Dataclass));
        if !self
            .program
            .types
            .class_of(ty)
            .is_some_and(|class| is_plain && self.decls.lineage(class).all(is_ready))
        {
            return self.unsupported(span, &format!("`__new__()` of `{}` here", self.program.show(ty)));
        }
        if !is_exception && !args.is_empty() {
            let args = self.hold_arguments(args, &mut steps);
            let message = "object.__new__() takes exactly one argument (the type to instantiate)";
            steps.push(self.refuse_arguments(args, message, span));
            return Expr::apply(Op::New, [], ty, span).after(steps);
        }
        let made = self.hold(Expr::apply(Op::New, [], ty, span), &mut steps);
        steps.extend(is_exception.then(|| self.keep_arguments(&made, &args, span)));
        made.after(steps)
    }
}
