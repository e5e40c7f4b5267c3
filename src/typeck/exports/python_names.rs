//! The classes and constants that an extension module has beside its functions.

use super::{Exporter, documentation};
use crate::tree::interface::{Class, ClassKind, Interface};
use crate::tree::types::{ClassId, Name, Ty, Type};
use crate::typeck::declare::{Flavor, Hook, Member, Side, Symbol};
use crate::typeck::report::Report;

impl Exporter<'_, '_> {
    /// Notes the public classes that become classes of Python's, each after its base.
    pub(super) fn find_python_classes(&mut self) {
        for (_, symbol) in self.public_names() {
            let Symbol::Class(class) = symbol else { continue };
            let is_concrete = |class: &ClassId| {
                let class = &self.decls.classes[*class];
                class.params.is_empty()
                    && !self.decls.is_library(class.module)
                    && !matches!(class.flavor, Flavor::Protocol | Flavor::TypedDict)
            };
            let lineage: Vec<_> = self.decls.lineage(class).take_while(is_concrete).collect();
            for class in lineage.into_iter().rev() {
                if self.class_kind(class).is_some() {
                    self.python_classes.insert(class);
                }
            }
        }
    }

    pub(super) fn add_python_names(&mut self, interface: &mut Interface) {
        for class in self.python_classes.clone() {
            let class = self.python_class(class, interface);
            interface.classes.extend(class);
        }
        for (name, symbol) in self.public_names() {
            if let Some(ty) = self.constant_type(&symbol) {
                interface.constants.push((name.to_string(), self.described(ty)));
            }
        }
    }

    /// `None` for a class whose instances stay native.
    fn class_kind(&mut self, class: ClassId) -> Option<ClassKind> {
        let ty = self.program.class_type(class, &[]);
        let (is_exception, found) = (self.program.is_exception(ty), &self.decls.classes[class]);
        let is_member = |(name, member): (&Name, &Member)| {
            (matches!(member, Member::Value(_)) && !name.starts_with('_')).then(|| name.to_string())
        };

        Some(match found.flavor {
            Flavor::Enum => ClassKind::Enum {
                base: self.decls.classes[self.decls.enum_base(class)?].name.clone(),
                members: found.members.iter().filter_map(is_member).collect(),
            },
            Flavor::NamedTuple => ClassKind::NamedTuple,
            _ if is_exception => ClassKind::Exception,
            Flavor::Dataclass => ClassKind::Dataclass { is_frozen: self.decls.classes[class].is_frozen },
            _ => return None,
        })
    }

    fn python_class(&mut self, class: ClassId, interface: &mut Interface) -> Option<Class> {
        let (ty, kind) = (self.program.class_type(class, &[]), self.class_kind(class)?);
        let is_made_natively = matches!(kind, ClassKind::Dataclass { .. });
        // Each call works on a copy, whose death would be taken for the object's.
        if self.program.has_finalizer(ty) {
            self.unsupported(
                self.decls.class_span(class),
                "an extension module's class that defines `__del__`",
            );
        }
        let mut defs = Vec::new();
        for (name, member) in self.decls.classes[class].members.clone() {
            let is_public = !name.starts_with('_') || name.ends_with("__") && &*name != "__post_init__";
            match member {
                _ if !is_public || kind == ClassKind::Exception || &*name == "__init__" => {}
                Member::Method(def) => defs.push(self.decls.defs[def].overloads[0]),
                Member::Property(getter, setter) => defs.extend([getter].into_iter().chain(setter)),
                _ => {}
            }
        }
        defs.retain(|&def| !self.decls.defs[def].is_abstract);
        if let Some(Member::Method(def)) =
            self.program.find_member(Side::Program, ty, "__init__").map(|found| found.member)
        {
            defs.extend(
                (is_made_natively && !self.decls.is_library(self.decls.defs[def].module)).then_some(def),
            );
        }
        let methods = (interface.callables.len()..).take(defs.len()).collect();
        for def in defs {
            interface.callables.push(self.callable(def, Some(ty)));
        }
        let mut fields = if kind == ClassKind::Exception { Vec::new() } else { self.stored_types(ty) };
        fields.retain(|(name, _)| !name.starts_with('_'));
        Some(Class {
            name: self.decls.classes[class].name.clone(),
            base: self
                .program
                .base_of(ty)
                .filter(|_| is_made_natively || kind == ClassKind::Exception)
                .map(|base| self.program.runtime_name(base)),
            kind,
            doc: documentation(&self.decls.classes[class].node.body),
            fields: fields.into_iter().map(|(name, field)| (name, self.described(field))).collect(),
            methods,
        })
    }

    /// The type of a variable whose value can never change, so that a copy is as good.
    pub(super) fn constant_type(&mut self, symbol: &Symbol) -> Option<Ty> {
        let &Symbol::Variable(global) = symbol else { return None };
        let ty = (!self.program.global(global).is_rebound).then(|| self.program.global_type(global))?;
        let mut pending = vec![ty];
        while let Some(part) = pending.pop() {
            let is_text = self.program.is_hook(part, Hook::Str) || self.program.is_hook(part, Hook::Bytes);
            if matches!(self.program.types[part], Type::Tuple(_) | Type::None)
                || self.program.is_hook(part, Hook::Tuple)
            {
                pending.extend(
                    self.program
                        .types
                        .parts(part)
                        .into_iter()
                        .filter(|part| !self.program.types.names.contains_key(part)),
                );
            } else if !is_text && self.program.scalar_dtype(part).is_none() {
                return None;
            }
        }
        Some(ty)
    }
}
