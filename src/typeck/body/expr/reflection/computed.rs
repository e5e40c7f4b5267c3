//! An attribute whose name is computed, of a value whose type is exact.

use ruff_python_ast::CmpOp;

use super::Key;
use super::lookup::is_special;
use crate::diagnostics::Span;
use crate::ids::IndexSet;
use crate::tree::Expr;
use crate::tree::types::{Ty, Type};
use crate::typeck::body::Body;
use crate::typeck::declare::{Hook, Member};
use crate::typeck::program::{Access, Source};
use crate::typeck::report::Report;

impl Body<'_, '_> {
    /// The operands are held.
    pub(super) fn access_computed(
        &mut self,
        access: Access,
        object: Expr,
        key: &Key,
        value: Option<Expr>,
        span: Span,
    ) -> Expr {
        if let Some(call) = self.intercept_change(access, &object, key, value.clone()) {
            return call;
        }
        let (ty, reads) = (object.ty, matches!(access, Access::Get | Access::Require | Access::Has));
        if !reads && self.program.types.is_static(ty) && !self.program.is_function(ty) {
            let what = "a change to an attribute of a class or a module whose name is computed";
            // Among the cases of an `Any`, this one may never be met.
            if !matches!(self.source(), Some(Source::Dispatch(_))) {
                return self.needs_interpreter(span, what);
            }
            let message = self.text(&format!("postc cannot compile {what}"), span);
            return self.call_hook(Hook::RaiseNotCompiled, vec![message], span);
        }
        let (mut arms, mut absent) = (Vec::new(), Vec::new());
        for (name, is_wanted) in
            self.attribute_names(access, ty).into_iter().filter(|(name, _)| key.pattern.allows(name))
        {
            let arm = is_wanted.then(|| {
                self.attempt(|this| {
                    this.candidate_access(access, object.clone(), (&name, span), value.clone())
                })
            });
            match arm.and_then(Result::ok) {
                Some(arm) => arms.push((name, arm)),
                None if access == Access::Has => arms.push((name, Expr::bool(true, span))),
                None => absent.push(name),
            }
        }
        // CPython's form of the module may have what ours lacks.
        if access != Access::Require
            && matches!(self.program.types[ty], Type::Module(module) if self.decls.is_library(module))
        {
            absent = vec!["*".into()];
        }
        let mut result = self.access_undeclared(access, object.clone(), key, value, span);
        let has_specials = reads
            && (key.pattern.prefix.is_empty() || key.pattern.prefix.starts_with('_'))
            && !self.program.defines_own(ty, "__getattr__");
        if has_specials || !absent.is_empty() {
            let absent: Vec<_> = absent.iter().map(String::as_str).collect();
            result = result.after(vec![self.check_compiled(object, key.text.clone(), &absent, has_specials)]);
        }
        let types: Vec<_> = arms.iter().map(|(_, arm)| arm.ty).chain([result.ty]).collect();
        let whole = self.program.union(&types);
        let whole =
            if access.result() == Ty::UNKNOWN { self.program.unchecked(whole) } else { access.result() };
        for (name, arm) in arms.into_iter().rev() {
            let known = self.text(&name, span);
            result = Expr::choose(self.compare(CmpOp::Eq, key.text.clone(), known, span), arm, result, whole);
        }
        if access.result() == Ty::UNKNOWN { result.convert(whole) } else { result }
    }

    /// A value that is stored is one of several, of which only some may suit this attribute.
    fn candidate_access(
        &mut self,
        access: Access,
        object: Expr,
        name: (&str, Span),
        value: Option<Expr>,
    ) -> Expr {
        let Some(value) = value else { return self.access_by_name(access, object, name, None) };
        let unchecked = self.program.unchecked(value.ty);
        let Some(field) = self.own_field(object.ty, name.0) else {
            return self.per_member(value.convert(unchecked), |this, member| {
                this.access_by_name(access, object.clone(), name, Some(member))
            });
        };
        // Every field would be slower for it, so only those widen whose names the program has as data.

        let is_blank = [Ty::NONE, Ty::EMPTY].contains(&self.program.field_type(field));
        if (self.is_name_spelled(name.0) || is_blank) && self.program.may_widen(field, &self.frame.scope) {
            let (held, mut added) = (self.program.field_type(field), self.program.types.members(value.ty));
            let is_rival = |this: &Self, ty| {
                this.program.types.members(held).into_iter().any(|it| this.program.is_same_container(it, ty))
            };
            added.retain(|&ty| !self.program.is_subtype(ty, held) && !is_rival(self, ty));
            if !added.is_empty() {
                added.push(held);
                let widened = self.program.union(&added);
                let widened = self.program.unchecked(widened);
                self.frame.lessons.refined |= self.program.widen_field(field, widened);
            }
        }
        let held = self.program.field_type(field);
        match self.narrowed_for(value, held) {
            Some(value) => self.access_by_name(access, object, name, Some(value)),
            None => {
                let class = self.program.runtime_name(object.ty);
                self.raise_type_error(
                    &format!("'{}' of '{class}' cannot hold a value of this type", name.0),
                    name.1,
                )
            }
        }
    }

    /// Whether the program has the name as data: in a string, or as a part of a keyword such as `age__gt`.
    pub(super) fn is_name_spelled(&self, name: &str) -> bool {
        let mut keywords = self.decls.keywords().iter();
        self.decls.reflection.words.contains(name)
            || keywords.any(|it| it.split("__").any(|part| part == name))
    }

    /// Each with whether to compile it. The library's are many, so only those are that the program spells somewhere.
    fn attribute_names(&mut self, access: Access, ty: Ty) -> Vec<(String, bool)> {
        let class = match self.program.types[ty] {
            _ if matches!(access, Access::GetOwn | Access::HasOwn | Access::SetOwn | Access::DeleteOwn) => {
                return self.own_fields(ty).into_iter().map(|(name, _)| (name, true)).collect();
            }
            Type::Module(module) => {
                let names = self.decls.namespaces[module]
                    .names()
                    .filter(|name| !self.decls.is_hidden(self.scope().module, module, name));
                return names
                    .map(|name| {
                        (name.to_owned(), !self.decls.is_library(module) || self.is_name_spelled(name))
                    })
                    .collect();
            }
            Type::Meta(class) => class,
            Type::Generic(class) => self.program.open_type(class),
            _ => ty,
        };
        let mut names: IndexSet<_> = self.program.member_names(self.side(), class).into_iter().collect();
        names.extend(
            self.program
                .mixed_in_type(ty)
                .into_iter()
                .flat_map(|value| self.program.member_names(self.side(), value)),
        );
        let changes = !matches!(access, Access::Get | Access::Require | Access::Has);
        let describe = |name: String| {
            let Some(member) = self.find_member(class, &name) else {
                return Some((name.clone(), self.is_name_spelled(&name)));
            };
            let is_own = match member.member {
                Member::Method(def) => {
                    !self.decls.is_library(self.decls.defs[def].module) && !is_special(&name)
                }
                Member::Field(_) if class != ty => return None,
                _ => self.program.is_own_class(member.owner),
            };
            let is_wanted = (is_own || self.is_name_spelled(&name))
                && !(changes && matches!(member.member, Member::Method(_)));
            Some((name, is_wanted))
        };
        names.into_iter().filter(|name| !name.contains(' ')).filter_map(describe).collect()
    }

    /// For a name that is none of the type's own.
    fn access_undeclared(
        &mut self,
        access: Access,
        object: Expr,
        key: &Key,
        value: Option<Expr>,
        span: Span,
    ) -> Expr {
        if let Some(value) = value {
            return self.store_in_table(object, key, value, span);
        }
        if matches!(access, Access::Delete | Access::Discard | Access::DeleteOwn) {
            return self.delete_from_table(object, key, span);
        }
        let mut found = self.table_item(object.clone(), key, span);
        if !matches!(access, Access::GetOwn | Access::HasOwn) {
            found = self.or_else(found, |this| this.last_resort(access, object, key, span));
        }
        if access.result() == Ty::BOOL { self.is_found(found) } else { found }
    }

    /// Raises if the name is one of these, or with `specials` any special name, for which there is no code.
    pub(super) fn check_compiled(
        &mut self,
        object: Expr,
        name: Expr,
        absent: &[&str],
        specials: bool,
    ) -> Expr {
        let span = name.span;
        let args = vec![
            object,
            name,
            self.text(&format!(" {} ", absent.join(" ")), span),
            Expr::bool(specials, span),
        ];
        self.call_hook(Hook::CheckCompiled, args, span)
    }
}
