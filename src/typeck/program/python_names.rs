//! The classes and constants that an extension module has beside its functions.

use super::exports::documentation;
use crate::diagnostics::Span;
use crate::typeck::Checker;
use crate::typeck::declare::{Flavor, Member, Symbol};
use crate::typeck::hooks::Hook;
use crate::typeck::interface::{Class, ClassKind, Interface};
use crate::typeck::tree::Expr;
use crate::typeck::types::{ClassId, Ty, Type};

impl Checker<'_> {
    /// Notes the public classes that become classes of Python's, each after its base.
    pub(super) fn find_python_classes(&mut self) {
        for (_, symbol) in self.public_names() {
            let Symbol::Class(class) = symbol else { continue };
            let is_concrete = |class: &ClassId| {
                let class = &self.classes[*class];
                class.params.is_empty()
                    && !self.is_library(class.module)
                    && !matches!(class.flavor, Flavor::Protocol | Flavor::TypedDict)
            };
            let lineage: Vec<_> = self.lineage(class).take_while(is_concrete).collect();
            for class in lineage.into_iter().rev() {
                if self.class_kind(class).is_some() {
                    self.python_classes.insert(class);
                }
            }
        }
    }

    pub fn direct_subclasses(&mut self, class: ClassId) -> Vec<Ty> {
        let mut subclasses = self.classes[class].subclasses.clone();
        subclasses.retain(|&subclass| self.classes[subclass].params.is_empty());
        subclasses.into_iter().map(|subclass| self.class_type(subclass, &[])).collect()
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
        let ty = self.class_type(class, &[]);
        let (is_exception, found) = (self.is_exception(ty), &self.classes[class]);
        let is_member = |(name, member): (&crate::typeck::types::Name, &Member)| {
            (matches!(member, Member::Value(_)) && !name.starts_with('_')).then(|| name.to_string())
        };

        Some(match found.flavor {
            Flavor::Enum => ClassKind::Enum {
                base: self.classes[self.enum_base(class)?].name.clone(),
                members: found.members.iter().filter_map(is_member).collect(),
            },
            Flavor::NamedTuple => ClassKind::NamedTuple,
            _ if is_exception => ClassKind::Exception,
            Flavor::Dataclass => ClassKind::Dataclass { is_frozen: self.classes[class].is_frozen },
            _ => return None,
        })
    }

    fn python_class(&mut self, class: ClassId, interface: &mut Interface) -> Option<Class> {
        let (ty, kind) = (self.class_type(class, &[]), self.class_kind(class)?);
        let is_made_natively = matches!(kind, ClassKind::Dataclass { .. });
        // Each call works on a copy, whose death would be taken for the object's.
        if self.has_finalizer(ty) {
            let found = &self.classes[class];
            let span = crate::resolve::span(self.modules.table[found.module].file, &found.node.name);
            self.unsupported(span, "an extension module's class that defines `__del__`");
        }
        let mut defs = Vec::new();
        for (name, member) in self.classes[class].members.clone() {
            let is_public = !name.starts_with('_') || name.ends_with("__") && &*name != "__post_init__";
            match member {
                _ if !is_public || kind == ClassKind::Exception || &*name == "__init__" => {}
                Member::Method(def) => defs.push(self.defs[def].overloads[0]),
                Member::Property(getter, setter) => defs.extend([getter].into_iter().chain(setter)),
                _ => {}
            }
        }
        defs.retain(|&def| !self.defs[def].is_abstract);
        if let Some(Member::Method(def)) = self.find_member(ty, "__init__").map(|found| found.member) {
            defs.extend((is_made_natively && !self.is_library(self.defs[def].module)).then_some(def));
        }
        let methods = (interface.callables.len()..).take(defs.len()).collect();
        for def in defs {
            interface.callables.push(self.callable(def, Some(ty)));
        }
        let mut fields = if kind == ClassKind::Exception { Vec::new() } else { self.stored_types(ty) };
        fields.retain(|(name, _)| !name.starts_with('_'));
        Some(Class {
            name: self.classes[class].name.clone(),
            base: self
                .base_of(ty)
                .filter(|_| is_made_natively || kind == ClassKind::Exception)
                .map(|base| self.runtime_name(base)),
            kind,
            doc: documentation(&self.classes[class].node.body),
            fields: fields.into_iter().map(|(name, field)| (name, self.described(field))).collect(),
            methods,
        })
    }

    /// The type of a variable whose value can never change, so that a copy is as good.
    fn constant_type(&mut self, symbol: &Symbol) -> Option<Ty> {
        let &Symbol::Variable(global) = symbol else { return None };
        let ty = self.global_type(global);
        let mut pending = vec![ty];
        while let Some(part) = pending.pop() {
            let is_text = self.is_hook(part, Hook::Str) || self.is_hook(part, Hook::Bytes);
            if matches!(self.types[part], Type::Tuple(_) | Type::None) || self.is_hook(part, Hook::Tuple) {
                pending.extend(
                    self.types.parts(part).into_iter().filter(|part| !self.types.names.contains_key(part)),
                );
            } else if !is_text && self.scalar_dtype(part).is_none() {
                return None;
            }
        }
        Some(ty)
    }

    /// Puts the classes and constants in the module that Python is importing.
    pub(super) fn publish_python_names(&mut self, span: Span) -> Vec<Expr> {
        let mut steps = Vec::new();
        for (position, class) in self.python_classes.clone().into_iter().enumerate() {
            let (ty, doc) = (self.class_type(class, &[]), documentation(&self.classes[class].node.body));
            let doc = doc.map_or(Expr::none(span), |doc| self.text(&doc, span));
            let args = vec![self.type_value(ty, span), Expr::int(position as i128, span), doc];
            steps.push(self.call_hook(Hook::CompleteClass, args, span));
        }
        for (name, symbol) in self.public_names() {
            let hook = match symbol {
                Symbol::Class(class) if self.python_classes.contains(&class) => Hook::PublishClass,
                _ if self.constant_type(&symbol).is_some() => Hook::PublishConstant,
                _ => continue,
            };
            let args = vec![self.text(&name, span), self.symbol_value(&symbol, span)];
            steps.push(self.call_hook(hook, args, span));
        }
        steps
    }
}
