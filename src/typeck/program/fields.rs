//! The types of fields: declared, or inferred from what the class's methods store in them.
//!
//! The first use of an inferred field has the constructor checked, and the other methods while some type is in
//! doubt. A method that is checked later may still widen the field.

use rustc_hash::FxHashMap;

use super::facts::Fact;
use super::instances::LARGEST_TYPE;
use super::ranks::Ranks;
use super::sources::Source;
use super::{Annotation, Holder, Program};
use crate::diagnostics::{Code, Diagnostic};
use crate::ids::{IndexMap, IndexSet};
use crate::tree::types::{ClassId, DefId, InstanceId, Ty};
use crate::tree::{FieldRef, GlobalId};
use crate::typeck::declare::{Class, FieldDecl, Flavor, Member, Scope};

/// How often a field may widen before it is taken to be built from itself.
const MOST_WIDENINGS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Typing {
    Declared(Ty),
    /// Declared, and held as what arrives.
    Admitting {
        ty: Ty,
        converts: bool,
    },
    /// As the class attribute that it hides.
    Like(GlobalId),
    /// The `name` or `value` of an enum, which the class's statement settles.
    Member,
    /// For the attributes that have no field.
    Table,
    Inferred,
}

#[derive(Default)]
pub struct Fields {
    typings: FxHashMap<FieldRef, Typing>,
    /// The classes that have been looked at, each with whether its first methods are still being checked.
    owners: FxHashMap<Ty, bool>,
    /// The inferred fields of those, each with how often it has widened.
    inferred: IndexMap<FieldRef, usize>,
    /// The methods that were checked for their stores, although nothing may reach them.
    pub(super) writers: IndexSet<InstanceId>,
    pub(super) ranks: Ranks,
}

impl Program<'_> {
    /// As it is stored. An inferred field that no store has been seen to yet has no value.
    pub fn field_type(&mut self, field: FieldRef) -> Ty {
        match self.typing(field) {
            Typing::Declared(ty) => return ty,
            Typing::Admitting { ty, .. } => return self.held_type(Holder::Field(field), ty),
            Typing::Table => return self.table_type(field.owner),
            Typing::Like(global) => return self.global_type(global),
            Typing::Member => {
                let module = self.decls.classes[self.field_class(field)].module;
                let top_level = self.instance(Source::TopLevel(module));
                self.start(top_level);
            }
            Typing::Inferred => self.infer_fields(field.owner),
        }
        let unknown = if self.may_stay_unset(field) { Ty::EMPTY } else { Ty::ERROR };
        self.facts.read(Fact::Field(field)).unwrap_or(unknown)
    }

    /// Of a field whose annotation admits.
    pub fn field_annotation(&mut self, field: FieldRef) -> Option<Annotation> {
        match self.typing(field) {
            Typing::Admitting { ty, converts } => Some(Annotation { ty, converts }),
            _ => None,
        }
    }

    /// What a field takes: its annotation, or else exactly its type.
    pub fn declaration_of(&mut self, field: FieldRef) -> Annotation {
        let annotation = self.field_annotation(field);
        annotation.unwrap_or_else(|| Annotation { ty: self.field_type(field), converts: true })
    }

    /// The method that would store to it may have no types, because nothing calls it.
    fn may_stay_unset(&self, field: FieldRef) -> bool {
        self.decls.is_permissive(self.decls.classes[self.field_class(field)].module)
            && self.is_inferred(field)
    }

    pub(super) fn field_class(&self, field: FieldRef) -> ClassId {
        self.types.class_of(field.owner).expect("only a class has fields")
    }

    fn typing(&mut self, field: FieldRef) -> Typing {
        if let Some(&known) = self.fields.typings.get(&field) {
            return known;
        }
        let (class, mark) = (self.field_class(field), self.facts.mark());
        let FieldDecl { name, annotation, .. } = self.field_decl(field);
        let scope = self.class_scope(class, field.owner);
        let typing =
            match annotation.and_then(|it| self.annotating(&scope, |this| this.variable_annotation(it))) {
                _ if self.field_decl(field).held_by.is_some() => Typing::Declared(Ty::NONE),
                Some(ty) if self.decls.is_permissive(scope.module) && self.widens_objects() => {
                    Typing::Admitting { ty, converts: self.decls.converts(scope.module, *annotation) }
                }
                Some(ty) => Typing::Declared(ty),
                None if &**name == FieldDecl::TABLE => Typing::Table,
                None if self.is_of_member(field) => Typing::Member,
                None => self.hidden_attribute(class, name).map_or(Typing::Inferred, Typing::Like),
            };
        if !self.facts.was_read_since(mark) {
            self.fields.typings.insert(field, typing);
        }
        typing
    }

    /// The class attribute that a field hides, unless that says nothing of its type.
    fn hidden_attribute(&self, class: ClassId, name: &str) -> Option<GlobalId> {
        self.decls.lineage(class).find_map(|class| match self.decls.classes[class].members.get(name)? {
            &Member::Value(global) if !self.decls.is_placeholder_value(global) => Some(global),
            _ => None,
        })
    }

    fn is_of_member(&self, field: FieldRef) -> bool {
        self.decls.classes[self.field_class(field)].flavor == Flavor::Enum
            && matches!(&*self.field_decl(field).name, "name" | "value")
    }

    fn is_inferred(&self, field: FieldRef) -> bool {
        let (class, FieldDecl { name, annotation, .. }) = (self.field_class(field), self.field_decl(field));
        let Class { module, .. } = self.decls.classes[class];
        annotation.is_none_or(|annotation| self.decls.is_bare(module, annotation))
            && !self.is_of_member(field)
            && &**name != FieldDecl::TABLE
            && self.field_decl(field).held_by.is_none()
            && self.hidden_attribute(class, name).is_none()
    }

    /// Checks the methods of a class that settle its inferred fields, unless that has been begun before.
    pub(super) fn infer_fields(&mut self, owner: Ty) {
        let Some(class) = self.types.class_of(owner).filter(|_| !self.fields.owners.contains_key(&owner))
        else {
            return;
        };
        let declared = &self.decls.classes[class];
        let fields = (0..declared.fields.len()).map(|index| FieldRef { owner, index });
        let inferred: Vec<_> = fields.filter(|&field| self.is_inferred(field)).collect();
        self.fields.owners.insert(owner, !inferred.is_empty());
        if inferred.is_empty() {
            return;
        }
        for &field in &inferred {
            self.fields.inferred.insert(field, 0);
            if matches!(declared.members.get(&self.field_decl(field).name), Some(Member::Value(_))) {
                self.facts.set(Fact::Field(field), Ty::NONE);
            }
        }
        let mark = self.facts.mark();
        let mut methods = self.decls.methods_with_receiver(class);
        // Without the constructor's word, the others would only mislead.
        if methods.first().is_some_and(|&first| self.decls.defs[first].infers_params()) {
            methods.clear();
        }
        for def in methods {
            if inferred.iter().any(|&field| self.is_in_doubt(field)) {
                self.start_writer(def, owner);
            }
        }
        self.facts.forget_since(mark);
        self.fields.owners.insert(owner, false);
    }

    fn is_in_doubt(&self, field: FieldRef) -> bool {
        self.facts.peek(Fact::Field(field)).is_none_or(|ty| ty == Ty::NONE || self.types.is_incomplete(ty))
    }

    /// A method is taken as it is annotated; but one that is compiled for its arguments' ranks, as it is called.
    fn start_writer(&mut self, def: DefId, owner: Ty) {
        let Some(source) = self.as_annotated(def, owner) else { return };
        let writers = if self.takes_any_rank(&source) {
            self.instances_on(def, owner)
        } else {
            vec![self.instance(source)]
        };
        for writer in writers {
            self.fields.writers.insert(writer);
            self.start(writer);
        }
    }

    fn as_annotated(&mut self, def: DefId, owner: Ty) -> Option<Source> {
        let scope = self.decls.defs[def].type_params.is_empty().then(|| self.def_scope(def, Some(owner)))?;
        let params = self.signature(def, &scope).params.iter().map(|param| param.ty).collect();
        Some(Source::Def { def, scope, params })
    }

    fn takes_any_rank(&self, source: &Source) -> bool {
        matches!(source, Source::Def { scope, params, .. }
            if !self.decls.is_library(scope.module) && params.iter().any(|&ty| self.types.leaves_rank_open(ty)))
    }

    pub(super) fn instances_on(&self, def: DefId, owner: Ty) -> Vec<InstanceId> {
        let is_on_owner = |&id: &InstanceId| matches!(&self.instances[id].source, Source::Def { scope, .. } if scope.owner.is_some_and(|it| it.1 == owner));
        self.instances.of(def).filter(is_on_owner).collect()
    }

    /// Whether a store in this scope has a say in the field's type.
    pub fn may_widen(&mut self, field: FieldRef, scope: &Scope) -> bool {
        if self.typing(field) != Typing::Inferred {
            return false;
        }
        self.infer_fields(field.owner);
        let class = self.field_class(field);
        let holds =
            |base| self.decls.field_holder(base, &self.field_decl(field).name) == Some((class, field.index));
        let is_method = scope.owner.is_some_and(|(own, _)| self.decls.lineage(own).any(holds));
        let is_own = self.decls.side(self.decls.classes[class].module) == self.decls.side(scope.module);
        self.is_being_inferred(field) || is_own && (is_method || self.decls.is_permissive(scope.module))
    }

    /// Whether the first stores to the field are still being seen, each of which widens it at once.
    pub fn is_being_inferred(&self, field: FieldRef) -> bool {
        self.fields.owners.get(&field.owner) == Some(&true) || self.facts.peek(Fact::Field(field)).is_none()
    }

    /// Makes an inferred field able to hold a `ty`. Returns whether that changed it.
    pub fn widen_field(&mut self, field: FieldRef, ty: Ty) -> bool {
        let known = self.facts.peek(Fact::Field(field));
        let widened = known.map_or(ty, |known| self.merge(known, ty));
        let widened = self.unless_too_deep(widened);
        let count = self.fields.inferred.entry(field).or_default();
        let is_wider = known != Some(widened)
            && widened != Ty::ERROR
            && *count < MOST_WIDENINGS + self.types.members(widened).len()
            && !self.types.is_larger_than(widened, LARGEST_TYPE);
        if is_wider {
            *count += 1;
            self.facts.set(Fact::Field(field), widened);
        }
        is_wider
    }

    /// The instances that facts may depend on although the entry does not reach them.
    pub fn writers(&self) -> Vec<InstanceId> {
        self.fields.writers.iter().copied().collect()
    }

    /// For when nothing more can be learned: a field that no call has stored to takes its type from the
    /// methods as they are annotated. Returns whether there was one.
    pub fn infer_from_annotations(&mut self) -> bool {
        let before = self.fields.writers.len();
        for field in self.uninferred() {
            for def in self.decls.methods_with_receiver(self.field_class(field)) {
                let is_needed = self.facts.peek(Fact::Field(field)).is_none();
                if let Some(source) = self.as_annotated(def, field.owner).filter(|_| is_needed) {
                    let writer = self.instance(source);
                    self.fields.writers.insert(writer);
                    self.start(writer);
                }
            }
        }
        self.fields.writers.len() > before
    }

    fn uninferred(&self) -> Vec<FieldRef> {
        self.fields
            .inferred
            .keys()
            .copied()
            .filter(|&field| self.facts.peek(Fact::Field(field)).is_none())
            .collect()
    }

    /// Only a last resort: the assignment usually has an error of its own, which says more.
    pub fn inference_errors(&self) -> Vec<Diagnostic> {
        let error = |field| {
            let (class, name) = (self.field_class(field), &self.field_decl(field).name);
            let message = format!("cannot infer the type of `{}.{name}`", self.decls.classes[class].name);
            Diagnostic::new(Code::CannotInfer, self.decls.class_span(class), message)
                .with_hint(format!("declare it: `self.{name}: TYPE = ...`"))
        };
        self.uninferred().into_iter().filter(|&field| !self.may_stay_unset(field)).map(error).collect()
    }
}
