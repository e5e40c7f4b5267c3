//! The fields that a class has, and those of dataclasses, NamedTuples and TypedDicts in order.

use super::Program;
use crate::ids::{IndexMap, IndexSet};
use crate::tree::FieldRef;
use crate::tree::types::{ClassId, Ty};
use crate::typeck::declare::{FieldDecl, Flavor, Side, Symbol};

impl<'a> Program<'a> {
    pub fn field_decl(&self, field: FieldRef) -> &'a FieldDecl<'a> {
        &self.decls.classes[self.types.class_of(field.owner).expect("only a class has fields")].fields
            [field.index]
    }

    pub fn find_field(&mut self, side: Side, ty: Ty, name: &str) -> Option<FieldRef> {
        self.ancestry(ty).into_iter().find_map(|owner| {
            let class =
                self.types.class_of(owner).filter(|&class| self.decls.is_visible(side, class, name))?;
            let (holder, index) = self.decls.field_holder(class, name)?;
            Some(FieldRef {
                owner: if holder == class { owner } else { self.class_type(holder, &[]) },
                index,
            })
        })
    }

    /// The classes, other than its bases, that hold a field for this one.
    pub fn lenders(&mut self, class: ClassId) -> Vec<Ty> {
        let lent = self.decls.classes[class].fields.iter().filter(|field| field.held_by.is_some());
        let holders = lent.filter_map(|field| self.decls.field_holder(class, &field.name));
        holders.map(|(holder, _)| self.class_type(holder, &[])).collect()
    }

    /// The keys of a TypedDict, with their types; none for any other type.
    pub fn typed_keys(&mut self, ty: Ty) -> Vec<(&'a str, Ty)> {
        let Some(class) =
            self.types.class_of(ty).filter(|&class| self.decls.classes[class].flavor == Flavor::TypedDict)
        else {
            return Vec::new();
        };
        let (declared, mut keys) = (&self.decls.classes[class], IndexMap::default());
        for base in declared.node.bases() {
            if let Some(Symbol::Class(_)) =
                self.decls.path(declared.module, base.as_subscript_expr().map_or(base, |it| &it.value))
            {
                let base = self.annotating(&self.class_scope(class, ty), |this| this.annotation(base));
                keys.extend(self.typed_keys(base));
            }
        }
        let entries =
            self.decls.classes[class].node.body.iter().filter_map(|statement| statement.as_ann_assign_stmt());
        self.annotating(&self.class_scope(class, ty), |this| {
            keys.extend(entries.filter_map(|entry| {
                let ty = this.annotation(&entry.annotation);
                // Every key's type is part of the class's base, and so cannot wait for what arrives.
                let admits_int = this.program.types.has_member(ty, Ty::FLOAT)
                    && this.program.widens_objects()
                    && !this.decls.converts(declared.module, Some(&entry.annotation));
                let ty = if admits_int { this.program.union(&[ty, Ty::INT]) } else { ty };
                Some((entry.target.as_name_expr()?.id.as_str(), ty))
            }))
        });
        if self.facts.open_records.contains(&class) && self.widens_objects() {
            keys.values_mut().for_each(|ty| *ty = self.kept(Ty::ANY, *ty));
        }
        keys.into_iter().collect()
    }

    /// Notes that a dict from an `Any` becomes a `ty`. If that is a TypedDict, its values may turn out to be others.
    pub fn note_retyped(&mut self, ty: Ty) {
        let mut pending = vec![ty];
        let mut seen = IndexSet::default();
        while let Some(ty) = pending.pop() {
            if seen.insert(ty) {
                let class = self.types.class_of(ty).filter(|_| self.flavor(ty) == Some(Flavor::TypedDict));
                self.facts.retyped_records.extend(class);
                pending.extend(self.typed_keys(ty).into_iter().map(|(_, value)| value));
                pending.extend(self.types.parts(ty));
            }
        }
    }

    /// `purpose` is one that [`FieldDecl::is_used_for`] knows, or `stored` for the unlisted fields too.
    pub fn record_fields(&mut self, ty: Ty, purpose: &str) -> Vec<FieldRef> {
        let Some(class) = self.types.class_of(ty) else { return Vec::new() };
        let mut wanted = self.decls.listed_fields(class);
        wanted.retain(|(_, field)| field.is_used_for(purpose));
        for owner in self
            .decls
            .lineage(class)
            .filter(|&owner| purpose == "stored" && !self.decls.is_library(self.decls.classes[owner].module))
        {
            let is_extra = |field: &&FieldDecl| !field.is_listed && !field.name.contains(' ');
            wanted.extend(
                self.decls.classes[owner].fields.iter().filter(is_extra).map(|field| (owner, field.clone())),
            );
        }
        let side = self.decls.side(self.decls.classes[class].module);
        wanted.into_iter().filter_map(|(_, field)| self.find_field(side, ty, &field.name)).collect()
    }

    /// Every field that the program's classes give an instance, listed or not.
    pub fn own_fields(&mut self, ty: Ty) -> IndexSet<FieldRef> {
        let lineage = self.types.class_of(ty).into_iter().flat_map(|class| self.decls.lineage(class));
        let decls = self.decls;
        let own = lineage.map(|class| &decls.classes[class]).filter(|class| !decls.is_library(class.module));
        let names: Vec<_> = own.flat_map(|class| &class.fields).map(|field| &field.name).collect();
        names.into_iter().filter_map(|name| self.find_field(Side::Program, ty, name)).collect()
    }

    pub fn record_tuple_type(&mut self, ty: Ty) -> Ty {
        let items: Vec<_> =
            self.record_fields(ty, "init").into_iter().map(|field| self.field_type(field)).collect();
        self.types.tuple(items)
    }
}
