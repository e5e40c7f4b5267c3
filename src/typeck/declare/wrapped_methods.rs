//! Methods that are values: those with a decorator of the program's own, and functions that a class's body assigns.
//!
//! The value is a global, made when the class's statement runs. The member is a generated method that calls it.

use ruff_python_ast::Expr;

use super::classes::{Flavor, Member};
use super::declarer::Declarer;
use super::functions::DefKind;
use super::symbols::{Global, GlobalSource};
use super::{Declarations, Scope, implicit_type_param};
use crate::tree::GlobalId;
use crate::tree::special::Special;
use crate::tree::types::{ClassId, DefId};

impl Declarations<'_> {
    /// The packs of a generated method.
    pub const FORWARDED: [&'static str; 2] = ["args", "kwargs"];
}

impl<'a> Declarer<'a> {
    /// Gives the method that stands for a decorated one.
    pub(super) fn wrap_method(&mut self, class: ClassId, def: DefId) -> DefId {
        let (name, kind) = (self.decls.defs[def].name.clone(), self.decls.defs[def].kind);
        let forwarder = self.add_hidden_value(class, &name, kind, None);
        self.decls.classes[class].wrapped.last_mut().expect("it was just added").1 = Some(def);
        self.decls.defs[forwarder].is_abstract = self.decls.defs[def].is_abstract;
        forwarder
    }

    /// `name = property(getter, setter)`, and the same with `staticmethod` and `classmethod`.
    pub(super) fn declare_made_method(&mut self, class: ClassId, name: &str, value: &'a Expr) -> Option<()> {
        let call = value.as_call_expr()?;
        let part =
            |name, at| call.arguments.find_argument_value(name, at).filter(|it| !it.is_none_literal_expr());
        let member = match self.special(&call.func)? {
            Special::StaticMethod => {
                Member::Method(self.add_hidden_value(class, name, DefKind::Function, Some(part("", 0)?)))
            }
            Special::ClassMethod => {
                Member::Method(self.add_hidden_value(class, name, DefKind::ClassMethod, Some(part("", 0)?)))
            }
            Special::Property => {
                let getter = self.add_hidden_value(class, name, DefKind::Getter, Some(part("fget", 0)?));
                let setter =
                    part("fset", 1).map(|it| self.add_hidden_value(class, name, DefKind::Setter, Some(it)));
                if let Some(deleter) = part("fdel", 2) {
                    let deleter = self.add_hidden_value(class, name, DefKind::Method, Some(deleter));
                    self.decls.classes[class]
                        .members
                        .insert(super::deleter_of(name).into(), Member::Method(deleter));
                }
                Member::Property(getter, setter)
            }
            _ => return None,
        };
        self.decls.classes[class].members.insert(name.into(), member);
        Some(())
    }

    /// A class attribute is a method if its value turns out to be a function.
    pub(super) fn allow_as_method(&mut self, class: ClassId, global: GlobalId) {
        if !self.dialect().defines_builtins && self.decls.classes[class].flavor != Flavor::Enum {
            let forwarder = self.add_forwarder(class, global, DefKind::Method);
            self.decls.globals[global].forwarder = Some(forwarder);
        }
    }

    fn add_hidden_value(
        &mut self,
        class: ClassId,
        name: &str,
        kind: DefKind,
        value: Option<&'a Expr>,
    ) -> DefId {
        let scope = Scope { class_body: Some(class), ..Scope::of(self.module) };
        let global =
            self.decls.globals.push(Global { value, ..Global::new(name, scope, GlobalSource::TopLevel) });
        self.decls.classes[class].wrapped.push((global, None));
        self.add_forwarder(class, global, kind)
    }

    fn add_forwarder(&mut self, class: ClassId, global: GlobalId, kind: DefKind) -> DefId {
        let id = self.add_def(&self.decls.globals[global].name.clone(), None, Some(class));
        let def = &mut self.decls.defs[id];
        (def.kind, def.forwards_to) = (kind, Some(global));
        def.type_params = Declarations::FORWARDED.map(implicit_type_param).into();
        id
    }
}
