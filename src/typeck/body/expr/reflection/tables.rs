//! An object's own attributes: its fields, and its table of the others. `stdlib/_builtins/reflection.py` has more.

use super::Key;
use crate::diagnostics::{Code, Span};
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, FieldRef, Kind, Op};
use crate::typeck::body::Body;
use crate::typeck::declare::{FieldDecl, Hook, Side};
use crate::typeck::program::Access;
use crate::typeck::report::Report;

const TABLE: &str = FieldDecl::TABLE;
/// The table has this name once the order of the fields can be seen.
const ORDER: &str = "the order";

impl Body<'_, '_> {
    /// The field that holds what `vars` has under a name.
    pub fn own_field(&mut self, ty: Ty, name: &str) -> Option<FieldRef> {
        let field = self.find_field(ty, name).or_else(|| self.find_field(ty, &format!("cached {name}")));
        field.filter(|_| self.program.descriptor(ty, name).is_none() && self.program.unwrapped(ty) == ty)
    }

    pub(super) fn own_fields(&mut self, ty: Ty) -> Vec<(String, FieldRef)> {
        let classes = self.program.types.class_of(ty).into_iter().flat_map(|class| self.decls.lineage(class));
        let own = classes
            .map(|class| &self.decls.classes[class])
            .filter(|class| !self.decls.is_library(class.module));
        let names: crate::ids::IndexSet<_> = own
            .flat_map(|class| &class.fields)
            .map(|field| field.name.trim_start_matches("cached "))
            .collect();
        names
            .into_iter()
            .filter(|&name| name != TABLE)
            .filter_map(|name| Some((name.to_owned(), self.own_field(ty, name)?)))
            .collect()
    }

    pub(super) fn own_value(&mut self, object: Expr, (name, span): (&str, Span)) -> Expr {
        match self.own_field(object.ty, name) {
            Some(field) => self.field_or_missing(object, field),
            None => self.table_value(object, name, span),
        }
    }

    /// `object.name = value`, for a namespace that takes any attribute and does not declare this one.
    pub fn add_attribute(&mut self, object: &Expr, (name, span): (&str, Span), value: &Expr) -> Option<Expr> {
        let is_open = self.side() == Side::Program && self.program.has_table_of_library(object.ty);
        if !is_open || self.has_member(object.ty, name) {
            return None;
        }
        let (key, mut steps) = (self.constant_key(name, span), Vec::new());
        let object = self.thread_storage(object.clone(), None);
        let [object, value] = [object, value.clone()].map(|operand| self.hold(operand, &mut steps));
        Some(self.reflect(Access::Set, object, &key, Some(value), span).after(steps))
    }

    /// `vars(object)`.
    pub fn instance_dict(&mut self, object: Expr, span: Span) -> Expr {
        let object = self.thread_storage(object, None);
        let has_dict = |this: &mut Self, ty: Ty| {
            ty.is_void() || this.program.types.is_boxing(ty) || this.program.table_owner(ty).is_some()
        };
        if self.program.is_hook(object.ty, Hook::PyObject) {
            return self.attribute(object, ("__dict__", span));
        }
        let members = self.program.types.members(object.ty);
        if !members.into_iter().any(|member| has_dict(self, member)) {
            let message = format!("postc has no `__dict__` for `{}`", self.program.show(object.ty));
            let hint = "`vars()` takes a function, or an instance of one of the program's classes without `__slots__`";
            return self.error_with_hint(Code::Unsupported, span, message, Some(hint));
        }
        let view = self.program.hook_type(Hook::InstanceDict, &[object.ty]);
        if object.ty.is_void() { object } else { self.construct(view, vec![object], span) }
    }

    /// The names that `vars` may have, in the order in which they were first assigned.
    pub(super) fn own_names(&mut self, object: Expr, span: Span) -> Expr {
        let Some(owner) = self.program.table_owner(object.ty) else {
            return self.raise_type_error("vars() argument must have __dict__ attribute", span);
        };
        let fields = self.own_fields(object.ty);
        // A generated constructor sets the fields in their order.
        let listed = self.program.record_fields(object.ty, "init");
        let is_generated = self
            .program
            .method_of(object.ty, "__init__")
            .is_some_and(|(def, _)| self.decls.defs[def].node.is_none());
        let is_fixed = fields
            .iter()
            .all(|&(_, field)| listed.contains(&field) && !self.program.field_decl(field).tracked);
        if is_generated && is_fixed && self.program.in_table(owner, None).is_none() {
            let names = listed
                .into_iter()
                .map(|field| self.text(&self.program.field_decl(field).name, span))
                .collect();
            let text = self.program.hook_type(Hook::Str, &[]);
            let list = self.program.hook_type(Hook::List, &[text]);
            return self.display_of(list, names, span);
        }
        let missing = self.program.missing();
        self.program.add_to_table(owner, Some(ORDER), missing);
        let table = self.table(object, owner);
        self.call_hook(Hook::TableNames, vec![table], span)
    }

    /// The owner of a table that has to know of this store to a field, for the order of `vars`.
    pub fn orders_field(&mut self, ty: Ty, field: FieldRef) -> Option<Ty> {
        let def = self.frame.instance.and_then(|own| self.program.instances[own].def);
        let may_be_first = self.program.field_decl(field).tracked
            || def.is_some_and(|def| matches!(&*self.decls.defs[def].name, "__init__" | "__post_init__"));
        self.program.table_owner(ty).filter(|&owner| {
            may_be_first && self.program.is_own_class(field.owner) && self.program.has_in_table(owner, ORDER)
        })
    }

    /// What precedes such a store. `object` is held.
    pub fn note_order(&mut self, object: &Expr, owner: Ty, field: FieldRef) -> Expr {
        let (declared, span) = (self.program.field_decl(field), object.span);
        let (name, missing) =
            (self.text(declared.name.trim_start_matches("cached "), span), self.missing(span));
        let note = self.put(object.clone(), owner, [name, missing, Expr::bool(declared.tracked, span)]);
        if declared.tracked {
            Expr::when(object.clone().then_apply(Op::FieldIsSet(field), Ty::BOOL).negated(), note)
        } else {
            note
        }
    }

    fn table(&mut self, object: Expr, owner: Ty) -> Expr {
        let (ty, span) = (self.program.table_type(owner), object.span);
        match self.program.types[owner] {
            Type::Closure(id) => object.then_apply(Op::Captured(self.program.closure(id).captures.len()), ty),
            Type::Function(def, _) => Expr::new(Kind::Global(self.program.function_table(def, ty)), ty, span),
            _ => self
                .find_field(object.ty, TABLE)
                .map_or(Expr::error(span), |field| object.then_apply(Op::Field(field), ty)),
        }
    }

    /// `entry` is the name, the value, and whether an earlier place of that name is to be forgotten.
    fn put(&mut self, object: Expr, owner: Ty, entry: [Expr; 3]) -> Expr {
        let (span, table) = (object.span, self.table(object.clone(), owner));
        let ty = table.ty;
        let table =
            self.call_hook(Hook::TableWith, [table].into_iter().chain(entry).collect(), span).convert(ty);
        match self.program.types[owner] {
            Type::Closure(id) => Expr::apply(
                Op::SetCaptured(self.program.closure(id).captures.len()),
                [object, table],
                Ty::NONE,
                span,
            ),
            Type::Function(def, _) => {
                table.then_apply(Op::SetGlobal(self.program.function_table(def, ty)), Ty::NONE)
            }
            _ => self.find_field(object.ty, TABLE).map_or(Expr::error(span), |field| {
                Expr::apply(Op::SetField(field), [object, table], Ty::NONE, span)
            }),
        }
    }

    pub(super) fn store_in_table(&mut self, object: Expr, key: &Key, value: Expr, span: Span) -> Expr {
        let Some(owner) = self.program.table_owner(object.ty) else {
            return self.raise_missing(object, key.text.clone(), span);
        };
        if value.ty.is_void() {
            return value;
        }
        // It would become an `Any` in the table, too late for its containers to be made to suit one.
        let any = self.program.types.any;
        let holds_any =
            self.program.in_table(owner, None).is_some_and(|ty| self.program.types.has_member(ty, any));
        let value = if holds_any { self.coerce(value, any) } else { value };
        self.program.add_to_table(owner, key.pattern.name(), value.ty);
        self.put(object, owner, [key.text.clone(), value, Expr::bool(false, span)])
    }

    pub(super) fn delete_from_table(&mut self, object: Expr, key: &Key, span: Span) -> Expr {
        let found = self.table_item(object.clone(), key, span);
        let (is_found, refusal) =
            (self.is_found(found), self.raise_missing(object.clone(), key.text.clone(), span));
        let Some(owner) =
            self.program.table_owner(object.ty).filter(|_| is_found.known_truth() != Some(false))
        else {
            return refusal;
        };
        let args = vec![self.table(object, owner), key.text.clone()];
        Expr::choose(is_found, self.call_hook(Hook::TableWithout, args, span), refusal, Ty::NONE)
    }

    pub(super) fn table_value(&mut self, object: Expr, name: &str, span: Span) -> Expr {
        let key = self.constant_key(name, span);
        self.table_item(object, &key, span)
    }

    /// The value, or the missing one.
    pub(super) fn table_item(&mut self, object: Expr, key: &Key, span: Span) -> Expr {
        let (owner, missing) = (self.program.table_owner(object.ty), self.missing(span));
        let Some((owner, stored)) =
            owner.and_then(|owner| Some((owner, self.program.in_table(owner, key.pattern.name())?)))
        else {
            return missing;
        };
        let args = vec![self.table(object, owner), key.text.clone()];
        let wanted = self.program.union(&[stored, missing.ty]);
        self.call_hook(Hook::TableValue, args, span).convert(wanted)
    }

    /// An instance's own value hides the one that its class gives, and is taken to be of the same type unless the
    /// program has its name as data.
    pub(super) fn unless_in_table(&mut self, object: Expr, (name, span): (&str, Span), shared: Expr) -> Expr {
        let (stored, missing) = (self.table_value(object, name, span), self.program.missing());
        let wanted = self.program.union(&[shared.ty, missing]);
        let stored = if shared.ty == Ty::NONE
            || shared.ty.is_void()
            || stored.ty == missing
            || self.is_name_spelled(name)
        {
            stored
        } else {
            self.narrow_checked(stored, wanted)
        };
        self.or_else(stored, |_| shared)
    }
}
