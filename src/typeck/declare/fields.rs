//! The types of fields: declared, or inferred from what the class's methods assign.

use super::{FieldDecl, Flavor, Member, Scope};
use crate::diagnostics::{Code, Diagnostic, Span};
use crate::resolve;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Expr, FieldRef, GlobalId, Op};
use crate::typeck::types::{ClassId, Ty};

impl<'a> Checker<'a> {
    pub fn field_decl(&self, field: FieldRef) -> &FieldDecl<'a> {
        &self.classes[self.types.class_of(field.owner).expect("only a class has fields")].fields[field.index]
    }

    pub fn find_field(&mut self, ty: Ty, name: &str) -> Option<FieldRef> {
        self.ancestry(ty).into_iter().find_map(|owner| {
            let class = self.types.class_of(owner).filter(|&class| self.is_visible(class, name))?;
            Some(FieldRef {
                owner,
                index: self.classes[class].fields.iter().position(|field| &*field.name == name)?,
            })
        })
    }

    /// The fields of a dataclass or NamedTuple in order, each with the class whose body last declared it.
    pub fn listed_fields(&self, class: ClassId) -> Vec<(ClassId, FieldDecl<'a>)> {
        let mut listed: Vec<(ClassId, FieldDecl)> = Vec::new();
        for class in self.lineage(class).collect::<Vec<_>>().into_iter().rev() {
            let own = &self.classes[class];
            for field in own.redeclared.iter().chain(&own.fields).filter(|field| field.is_listed) {
                match listed.iter_mut().find(|(_, known)| known.name == field.name) {
                    Some(known) => *known = (class, field.clone()),
                    None => listed.push((class, field.clone())),
                }
            }
        }
        listed
    }

    /// The keys of a TypedDict, with their types; none for any other type.
    pub fn typed_keys(&mut self, ty: Ty) -> Vec<(&'a str, Ty)> {
        let Some(class) =
            self.types.class_of(ty).filter(|&class| self.classes[class].flavor == Flavor::TypedDict)
        else {
            return Vec::new();
        };
        let entries =
            self.classes[class].node.body.iter().filter_map(|statement| statement.as_ann_assign_stmt());
        self.declaring(self.class_scope(class, ty), |this| {
            entries
                .filter_map(|entry| {
                    Some((entry.target.as_name_expr()?.id.as_str(), this.annotation(&entry.annotation)))
                })
                .collect()
        })
    }

    /// `purpose` is one that [`FieldDecl::is_used_for`] knows, or `stored` for the unlisted fields too.
    pub fn record_fields(&mut self, ty: Ty, purpose: &str) -> Vec<FieldRef> {
        let Some(class) = self.types.class_of(ty) else { return Vec::new() };
        let mut wanted = self.listed_fields(class);
        wanted.retain(|(_, field)| field.is_used_for(purpose));
        for owner in self
            .lineage(class)
            .filter(|&owner| purpose == "stored" && !self.is_library(self.classes[owner].module))
        {
            let is_extra = |field: &&FieldDecl| !field.is_listed && !field.name.contains(' ');
            wanted.extend(
                self.classes[owner].fields.iter().filter(is_extra).map(|field| (owner, field.clone())),
            );
        }
        let scope = Scope::of(self.classes[class].module);
        self.declaring(scope, |this| {
            wanted.into_iter().filter_map(|(_, field)| this.find_field(ty, &field.name)).collect()
        })
    }

    pub fn record_tuple_type(&mut self, ty: Ty) -> Ty {
        let items: Vec<_> =
            self.record_fields(ty, "init").into_iter().map(|field| self.field_type(field)).collect();
        self.types.tuple(items)
    }

    pub fn record_values(&mut self, record: Expr, purpose: &str) -> Expr {
        let (mut steps, span) = (Vec::new(), record.span);
        let record = self.hold(record, &mut steps);
        let fields = self.record_fields(record.ty, purpose);
        let values = fields.into_iter().map(|field| self.read_field(record.clone(), field)).collect();
        self.tuple_of(values, span).after(steps)
    }

    /// A NamedTuple as the tuple that it is; anything else unchanged.
    pub fn as_plain_tuple(&mut self, value: Expr) -> Expr {
        if self.flavor(value.ty) == Some(Flavor::NamedTuple) {
            self.record_values(value, "init")
        } else {
            value
        }
    }

    pub fn read_field(&mut self, object: Expr, field: FieldRef) -> Expr {
        let (ty, span) = (self.field_type(field), object.span);
        let ty = self.with_guessed_rank(field, ty);
        let declared = self.field_decl(field);
        if !declared.tracked {
            return object.then_apply(Op::Field(field), ty);
        }
        let (name, mut steps) = (declared.name.clone(), Vec::new());
        let object = self.hold(object, &mut steps);
        let name = self.text(&name, span);
        let unset = self.call_hook(Hook::RaiseUnsetAttribute, vec![object.clone(), name], span);
        steps.push(Expr::when(object.clone().then_apply(Op::FieldIsSet(field), Ty::BOOL).negated(), unset));
        object.then_apply(Op::Field(field), ty).after(steps)
    }

    pub fn field_type(&mut self, field: FieldRef) -> Ty {
        if let Some(&known) = self.memo.field_types.get(&field) {
            return known;
        }
        let Some(class) = self.types.class_of(field.owner) else { return Ty::ERROR };
        let declared = self.field_decl(field).clone();
        if let Some(annotation) = declared.annotation
            && let Some(ty) = self
                .declaring(self.class_scope(class, field.owner), |this| this.variable_annotation(annotation))
        {
            return *self.memo.field_types.entry(field).or_insert(ty);
        }
        if self.classes[class].flavor == Flavor::Enum {
            self.check_top_level(self.classes[class].module);
        } else if let Some(Member::Value(global)) =
            self.find_member(field.owner, &declared.name).map(|found| found.member)
            && !self.is_inferred(field)
        {
            let ty = self.global_type(global);
            return *self.memo.field_types.entry(field).or_insert(ty);
        } else if !self.memo.field_inference.contains_key(&field.owner) {
            self.infer_fields(class, field.owner);
        }
        self.memo.field_types.get(&field).copied().unwrap_or(Ty::ERROR)
    }

    /// Checks methods only for what they assign: the constructor, and the rest while some type is in doubt.
    fn infer_fields(&mut self, class: ClassId, owner: Ty) {
        self.memo.field_inference.insert(owner, true);
        let fields = (0..self.classes[class].fields.len()).map(|index| FieldRef { owner, index });
        let inferred: Vec<_> = fields.filter(|&field| self.is_inferred(field)).collect();
        for &field in &inferred {
            if matches!(self.classes[class].members.get(&self.field_decl(field).name), Some(Member::Value(_)))
            {
                self.memo.field_types.insert(field, Ty::NONE);
            }
        }
        for def in self.methods_with_receiver(class) {
            let is_settled = |field| {
                self.memo
                    .field_types
                    .get(field)
                    .is_some_and(|&ty| ty != Ty::NONE && !self.types.is_incomplete(ty))
            };
            if !inferred.iter().all(is_settled) && self.defs[def].type_params.is_empty() {
                self.rehearse_method(def, owner);
            }
        }
        self.memo.field_inference.insert(owner, false);
        for field in inferred
            .into_iter()
            .filter(|field| !self.memo.field_types.contains_key(field))
            .collect::<Vec<_>>()
        {
            self.memo.field_types.insert(field, Ty::ERROR);
            self.report_uninferred(class, field);
        }
    }

    fn is_inferred(&mut self, field: FieldRef) -> bool {
        let FieldDecl { name, annotation, .. } = self.field_decl(field).clone();
        let scope = Scope::of(
            self.types.class_of(field.owner).map_or(self.scope().module, |class| self.classes[class].module),
        );
        let is_bare =
            annotation.is_some_and(|annotation| self.declaring(scope, |this| this.is_bare(annotation)));
        let class = self.types.class_of(field.owner).into_iter().flat_map(|class| self.lineage(class));
        let hides_value = class
            .into_iter()
            .any(|class| matches!(self.classes[class].members.get(&name), Some(Member::Value(global)) if !self.is_placeholder_value(*global)));
        (annotation.is_none() || is_bare) && !hides_value
    }

    /// `name = None` in a class's body, which says nothing of what instances will hold.
    fn is_placeholder_value(&self, global: GlobalId) -> bool {
        self.globals[global].annotation.is_none()
            && self.globals[global].value.is_some_and(|value| value.is_none_literal_expr())
    }

    /// Only a last resort: the assignment usually has an error of its own, which says more.
    fn report_uninferred(&mut self, class: ClassId, field: FieldRef) {
        let (class, name) = (&self.classes[class], &self.field_decl(field).name);
        let span: Span = resolve::span(self.modules.table[class.module].file, &class.node.name);
        let error = Diagnostic::new(
            Code::CannotInfer,
            span,
            format!("cannot infer the type of `{}.{name}`", class.name),
        );
        self.memo.last_resort.push(error.with_hint(format!("declare it: `self.{name}: TYPE = ...`")));
    }

    /// While a class's fields are inferred, an assignment widens the field instead of being checked against it.
    pub fn observe_field(&mut self, field: FieldRef, assigned: Ty) -> bool {
        if self.memo.field_inference.get(&field.owner) != Some(&true) || !self.is_inferred(field) {
            return false;
        }
        if assigned != Ty::ERROR {
            let widened = match self.memo.field_types.get(&field).copied() {
                Some(known) if self.fit_type(assigned, known).is_some() => known,
                Some(known) => self.merge(known, assigned),
                None => self.generalized(assigned),
            };
            self.memo.field_types.insert(field, widened);
        }
        true
    }

    /// Whether the field's type is still being worked out, so that asking for it would find nothing.
    pub fn is_being_inferred(&mut self, field: FieldRef) -> bool {
        self.memo.field_inference.get(&field.owner) == Some(&true) && self.is_inferred(field)
    }
}
