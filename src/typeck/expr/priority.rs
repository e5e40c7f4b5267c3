//! Python asks the right operand first if its class is a subclass of the left one's, with a reflected method of
//! its own. Through a base's type, only the run time can tell.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Stmt};

use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::declare::Member;
use crate::typeck::tree::{Expr, Op, Test};
use crate::typeck::types::Ty;

impl Checker<'_> {
    /// The nearest subclasses to which the program gives a method that the type lacks, as values.
    pub fn subclasses_with(&mut self, ty: Ty, name: &str, span: Span) -> Expr {
        let mut found = self.subclasses_defining(ty, name);
        found.retain(|&subclass| self.base_of(subclass).is_some_and(|base| !self.has_member(base, name)));
        let classes = found.into_iter().map(|class| self.type_value(class, span)).collect();
        self.tuple_of(classes, span)
    }

    fn subclasses_defining(&mut self, ty: Ty, name: &str) -> Vec<Ty> {
        let mut found = self.subclass_types(ty);
        found.retain(|&subclass| self.is_defined_by(subclass, name));
        found
    }

    fn subclass_types(&mut self, ty: Ty) -> Vec<Ty> {
        let Some(class) = self.types.class_of(ty) else { return Vec::new() };
        let args = self.types.parts(ty);
        let mut found = Vec::new();
        for subclass in self.descendants(class) {
            // A generic subclass is known only if it passes its arguments on to the base.
            let count = self.classes[subclass].params.len();
            if count == 0 || count == args.len() {
                found.push(self.class_type(subclass, &args[..count]));
            }
        }
        found.retain(|&subclass| self.is_subtype(subclass, ty));
        found
    }

    fn is_defined_by(&mut self, class: Ty, name: &str) -> bool {
        self.defines_own(class, name)
            && self.find_member(class, name).is_some_and(|found| found.owner == class)
    }

    /// Compiles `reflected` for the operands whose classes reflect `name`, and `forward` for the rest.
    pub(super) fn by_priority(
        &mut self,
        [left, right]: [Expr; 2],
        name: &str,
        mut reflected: impl FnMut(&mut Self, Expr, Expr) -> Expr,
        forward: impl FnOnce(&mut Self, Expr, Expr) -> Expr,
    ) -> Expr {
        let pairs = self.reflecting_pairs(&left, &right, name);
        if pairs.is_empty() {
            return forward(self, left, right);
        }
        let mut steps = Vec::new();
        let (left, right) = (self.hold(left, &mut steps), self.hold(right, &mut steps));
        let mut result = forward(self, left.clone(), right.clone());
        for (base, subclass) in pairs {
            let is = |value: &Expr, test| value.clone().then_apply(Op::Test(test), Ty::BOOL);
            let is_lower = is(&right, Test::Subtype(subclass)).and(is(&right, Test::Exactly(base)).negated());
            let test = is(&left, Test::Exactly(base)).and(is_lower);
            let answer = reflected(self, left.clone().convert(base), right.clone().convert(subclass));
            // Where the types as written reflect, so does the result's, as type checkers have it.
            if base != subclass
                && [base, subclass] == [left.ty, right.ty]
                && self.is_subtype(answer.ty, result.ty)
            {
                result = self.narrow_checked(result, answer.ty);
            }
            let ty = self.union(&[answer.ty, result.ty]);
            result = Expr::choose(test, answer, result, ty);
        }
        result.after(steps)
    }

    /// Each exact class that the left operand may have, with a class of the right one that is then asked first.
    fn reflecting_pairs(&mut self, left: &Expr, right: &Expr, name: &str) -> Vec<(Ty, Ty)> {
        if !self.has_subclasses(left.ty) {
            return Vec::new();
        }
        let mut askers: Vec<_> =
            self.subclasses_defining(right.ty, name).into_iter().map(|ty| (ty, ty)).collect();
        if self.defines_own(right.ty, name) {
            askers.extend(self.find_member(right.ty, name).map(|found| (right.ty, found.owner)));
        }
        let mut pairs = Vec::new();
        for (subclass, owner) in askers {
            for base in self.ancestry(owner).into_iter().skip(1) {
                let [own, other] = [subclass, base].map(|ty| self.placeholder(ty));
                if self.is_subtype(base, left.ty)
                    && self.accepts(&own, name, &[&other])
                    && !self.may_decline(subclass, name)
                {
                    pairs.push((base, subclass));
                }
            }
        }
        if !name.starts_with("__r") {
            pairs.extend(self.inheriting_pairs(left.ty, right.ty, name));
        }
        pairs
    }

    /// For a comparison a subclass is asked first even if it only inherits the method.
    fn inheriting_pairs(&mut self, left: Ty, right: Ty, name: &str) -> Vec<(Ty, Ty)> {
        let mut pairs = Vec::new();
        for base in [vec![left], self.subclass_types(left)].concat() {
            let subclass = if self.is_subtype(right, base) { right } else { base };
            let [own, other] = [subclass, base].map(|ty| self.placeholder(ty));
            let family = [vec![subclass], self.subclass_types(subclass)].concat();
            if self.has_subclasses(base)
                && self.is_subtype(subclass, right)
                && self.defines_own(base, name)
                && self.accepts(&own, name, &[&other])
                && !family.into_iter().any(|class| self.may_decline(class, name))
            {
                pairs.push((base, subclass));
            }
        }
        pairs
    }

    /// `NotImplemented` from `__eq__` reads as `False`, which would hide the left operand's answer.
    fn may_decline(&mut self, class: Ty, name: &str) -> bool {
        struct Finder(bool);

        impl<'a> Visitor<'a> for Finder {
            fn visit_stmt(&mut self, statement: &'a Stmt) {
                let returned = statement.as_return_stmt().and_then(|it| it.value.as_deref());
                self.0 |=
                    returned.and_then(ast::Expr::as_name_expr).is_some_and(|it| it.id == "NotImplemented");
                visitor::walk_stmt(self, statement);
            }
        }

        let Some(Member::Method(def)) = self.find_member(class, name).map(|found| found.member) else {
            return false;
        };
        let mut finder = Finder(false);
        finder.visit_body(self.defs[def].node.map_or(&[], |node| &node.body));
        name == "__eq__" && finder.0
    }
}
