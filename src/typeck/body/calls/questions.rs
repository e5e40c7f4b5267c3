//! The intrinsics that are answered at compile time. `stdlib/_intrinsics.py` describes each.

use ruff_python_ast::CmpOp;

use super::mentions::{names_binary_mode, names_exception_groups, names_word};
use crate::diagnostics::{Code, Span};
use crate::options::{Artifact, Numerics};
use crate::resolve::Module;
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Setting};
use crate::typeck::body::Body;
use crate::typeck::declare::{Flavor, Symbol};
use crate::typeck::report::Report;

impl Body<'_, '_> {
    /// The arguments are not evaluated.
    pub fn answer(&mut self, question: Special, args: &[Expr], span: Span) -> Option<Expr> {
        let types: Vec<_> = args.iter().map(|arg| self.subject_type(arg)).collect();
        let kind = types.first().map(|&ty| self.program.types[ty].clone());
        let truth = match (question, &types[..]) {
            (Special::KeepsClasses, []) => self.program.keeps_classes(self.numerics),
            (Special::NativeNumerics, []) => self.numerics == Numerics::Native,
            (Special::ExactInts, []) => self.has_exact_ints(),
            (Special::ChecksEnabled, []) => !self.program.semantics.unchecked,
            (Special::UnderCPython, []) => self.program.artifact == Artifact::Extension,
            (Special::DebugBuild, []) => self.program.semantics.debug,
            (Special::Polls, []) => return Some(Expr::setting(Setting::Polls, span)),
            (Special::HasInterpreter, []) => self.decls.modules.has_interpreter,
            (Special::HasInterpreter, [_]) => self.decls.modules.embedded.contains(args[0].constant_str()?),
            (Special::HasModule, [_]) => self.decls.modules.library(args[0].constant_str()?).is_some(),
            (Special::HasThreads, []) => return Some(Expr::setting(Setting::HasThreads, span)),
            (Special::HasFinalizers, []) => return Some(Expr::setting(Setting::HasFinalizers, span)),
            (Special::IsExecutable, []) => self.program.artifact == Artifact::Executable,
            (Special::IsAssigned, [_]) => {
                match self.decls.global_symbol(self.scope().module, args[0].constant_str()?)? {
                    Symbol::Variable(global) => self.program.global(global).is_rebound,
                    _ => return None,
                }
            }
            (Special::SourceFiles, []) => return Some(self.source_files(span)),
            (Special::ForLinux, []) => self.decls.modules.is_for_linux,
            (Special::NamesWord, [_]) => names_word(self.decls.modules, args[0].constant_str()?),
            (Special::NamesBinaryMode, []) => names_binary_mode(self.decls.modules),
            (Special::NamesExceptionGroups, []) => names_exception_groups(self.decls.modules),
            (Special::ErrorsArePlain, []) => return Some(Expr::setting(Setting::ErrorsArePlain, span)),
            (Special::SameType, &[first, second]) => first == second,
            (Special::Fits, &[from, to]) => self.program.fit_type(from, to).is_some(),
            (Special::HasAttribute, &[ty, _]) => self.has_member(ty, args[1].constant_str()?),
            (Special::Defines, &[ty, _]) => self.program.defines_own(ty, args[1].constant_str()?),
            (Special::HasOrder, &[left, right, ref or_equal @ ..]) => {
                let op = if or_equal.is_empty() { CmpOp::Lt } else { CmpOp::LtE };
                self.probe(|this| this.compare(op, this.placeholder(left), this.placeholder(right), span))
                    .is_some()
            }
            (Special::IsInteger, [_]) => matches!(kind, Some(Type::Int(_))),
            (Special::IsSigned, [_]) => matches!(kind, Some(Type::Int(int)) if int.signed),
            (Special::IsFloat, [_]) => matches!(kind, Some(Type::Float(_))),
            (Special::IsFixedTuple, [_]) => matches!(kind, Some(Type::Tuple(_))),
            (Special::IsFunction, [_]) => {
                matches!(kind, Some(Type::Function(..) | Type::Closure(_) | Type::Bound(..)))
            }
            (Special::IsType, [_]) => matches!(kind, Some(Type::Meta(_) | Type::Generic(_))),
            (Special::IsClassValue, &[ty]) => self.program.is_class_value(ty),
            (Special::IsBuiltinClass, &[ty]) => self.is_builtin_class(ty),
            (Special::IsWholeClass, [_]) => self.is_whole_class(args[0].ty),
            (Special::Conforms, &[from, to]) => self.program.conforms_as_it_stands(from, to),
            (Special::CrossesByReference, &[ty]) => self.crosses_by_reference(ty),
            (Special::MemberList, &[ty]) => return Some(self.member_list(ty, span)),
            (Special::IsDataclass, &[ty]) => self.program.flavor(ty) == Some(Flavor::Dataclass),
            (Special::IsDataclass, &[ty, _]) => self
                .program
                .ancestry(ty)
                .into_iter()
                .any(|base| self.program.flavor(base) == Some(Flavor::Dataclass)),
            (Special::MayHoldDataclass, &[ty]) => self.may_hold_dataclass(ty, &mut Vec::new()),
            (Special::HasSubclasses, &[ty]) => self.program.has_subclasses(ty),
            (Special::IsFrozen, &[ty]) => {
                self.program.types.class_of(ty).is_some_and(|class| self.decls.classes[class].is_frozen)
            }
            (Special::IsEnum, &[ty]) => self.program.flavor(ty) == Some(Flavor::Enum),
            (Special::IsTypedDict, &[ty]) => self.program.flavor(ty) == Some(Flavor::TypedDict),
            (Special::IsNever, &[ty]) => matches!(ty, Ty::NEVER | Ty::EMPTY),
            (Special::IsNamedTuple, &[ty]) => self.program.flavor(ty) == Some(Flavor::NamedTuple),
            (Special::IsGradual, &[ty]) => self.program.types.is_gradual(ty),
            (Special::IsUnion, &[ty]) => self.program.types.is_union(ty),
            (Special::IsReference, &[ty]) => self.program.types.holds_references(ty),
            (Special::IsDynamic, &[ty]) => self.program.types.is_dynamic(ty),
            (Special::IsClass, &[ty]) => self
                .program
                .types
                .class_of(ty)
                .is_some_and(|class| !self.decls.is_library(self.decls.classes[class].module)),
            _ => return self.describe(question, args, &types, span),
        };
        Some(Expr::bool(truth, span))
    }

    fn source_files(&mut self, span: Span) -> Expr {
        let describe = |module| {
            let Module { name, file, .. } = &self.decls.modules.table[module];
            let path = &self.decls.sources.file(*file).path;
            let whole = std::path::absolute(path).unwrap_or_else(|_| path.clone());
            format!("{}\0{}\0{name}\0", path.display(), whole.display())
        };
        let text: String = self.decls.own_modules().map(describe).collect();
        self.text(&text, span)
    }

    fn may_hold_dataclass(&mut self, ty: Ty, seen: &mut Vec<Ty>) -> bool {
        if seen.contains(&ty) || self.program.is_function(ty) || self.program.is_class_value(ty) {
            return false;
        }
        seen.push(ty);
        let family = self
            .program
            .types
            .class_of(ty)
            .map(|it| self.decls.lineage(it).chain(self.decls.descendants(it)).collect::<Vec<_>>());
        let mut parts = self.program.types.parts(ty);
        parts.extend(
            (self.program.flavor(ty) == Some(Flavor::NamedTuple)).then(|| self.program.record_tuple_type(ty)),
        );
        parts.extend(self.program.bases_of(ty));
        self.program.types.is_boxing(ty)
            || family.into_iter().flatten().any(|class| self.decls.classes[class].flavor == Flavor::Dataclass)
            || parts.into_iter().any(|part| self.may_hold_dataclass(part, seen))
    }

    /// The type that a question is about: a value's own, or the one that a type stands for.
    fn subject_type(&mut self, arg: &Expr) -> Ty {
        match arg.kind {
            Kind::Local(local)
                if self.frame.variables.get(&local).is_some_and(|variable| variable.is_any_value) =>
            {
                arg.ty
            }
            _ => self.program.denoted_type(arg.ty),
        }
    }

    pub fn describe(&mut self, question: Special, args: &[Expr], types: &[Ty], span: Span) -> Option<Expr> {
        Some(match (question, types) {
            (Special::BitWidth, &[ty]) => match self.program.types[ty] {
                Type::Int(int) => Expr::int(int.bits.into(), span),
                Type::Float(bits) => Expr::int(bits.into(), span),
                _ => Expr::int(8, span),
            },
            (Special::TypeOf, [_]) => {
                self.type_value(if args[0].ty == Ty::NEVER { Ty::EMPTY } else { args[0].ty }, span)
            }
            (Special::Members, &[ty]) => {
                let members = self
                    .program
                    .types
                    .parts(ty)
                    .into_iter()
                    .map(|member| self.type_value(member, span))
                    .collect();
                self.tuple_of(members, span)
            }
            (Special::Bases | Special::Subclasses, &[ty]) => {
                let related = match self.program.types.class_of(ty) {
                    Some(_) if question == Special::Subclasses => {
                        let mut found = self.program.subclass_types(ty);
                        found.retain(|&subclass| self.program.bases_of(subclass).contains(&ty));
                        found
                    }
                    Some(class) if let Some(base) = self.decls.enum_base(class) => {
                        vec![self.program.class_type(base, &[])]
                    }
                    _ => self.program.bases_of(ty),
                };
                let related = related.into_iter().map(|class| self.type_value(class, span)).collect();
                self.tuple_of(related, span)
            }
            (Special::SubclassesWith, &[ty, _]) => {
                let found = self.program.subclasses_with(ty, args[1].constant_str()?);
                let classes = found.into_iter().map(|class| self.type_value(class, span)).collect();
                self.tuple_of(classes, span)
            }
            (Special::ElementType, &[ty]) => {
                let element = self.program.element_type(ty).unwrap_or(Ty::EMPTY);
                self.type_value(element, span)
            }
            (Special::QualifiedName, &[ty]) => self.text(
                &format!(
                    "{}.{}{}",
                    self.program.runtime_module(ty),
                    self.program.types.class_of(ty).map_or("", |class| &self.decls.classes[class].prefix),
                    self.program.runtime_name(ty)
                ),
                span,
            ),
            (Special::StaticError, [_, shown @ ..]) => {
                let fill =
                    |message: String, &ty| message.replacen("{}", &format!("`{}`", self.program.show(ty)), 1);
                let message = shown.iter().fold(args[0].constant_str()?.to_owned(), fill);
                self.error(Code::BadOperand, span, message);
                Expr::zero(Ty::NEVER, span)
            }
            _ => return None,
        })
    }
}
