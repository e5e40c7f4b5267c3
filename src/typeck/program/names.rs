//! Types and instances as text.

use super::Program;
use super::sources::{Action, Adapter, Dispatch, Source};
use crate::tree::special::Special;
use crate::tree::types::{ClosureId, InstanceId, IntType, Ty, Type};
use crate::typeck::declare::Flavor;
use crate::typeck::declare::Hook;

impl Program<'_> {
    /// As a program would write it.
    pub fn show(&self, ty: Ty) -> String {
        self.spell(ty, false)
    }

    /// Tells a type from every other, as `show` need not.
    pub fn full_name(&self, ty: Ty) -> String {
        self.spell(ty, true)
    }

    fn spell_all(&self, types: &[Ty], is_full: bool) -> String {
        types.iter().map(|&ty| self.spell(ty, is_full)).collect::<Vec<_>>().join(", ")
    }

    pub fn spell(&self, ty: Ty, is_full: bool) -> String {
        if let Some(name) = self.types.names.get(&ty) {
            return name.to_string();
        }
        let all = |types: &[Ty]| self.spell_all(types, is_full);
        match &self.types[ty] {
            _ if let Some((dtype, shape)) = self.types.as_array(ty) => self.spell_array(dtype, &shape),
            Type::Shape(shape) => format!("Shape{:?}", shape.extents.as_deref().unwrap_or_default()),
            Type::Error | Type::Var(_) => "?".into(),
            Type::Never | Type::Empty => "Never".into(),
            Type::None => "None".into(),
            Type::Word => "Word".into(),
            Type::Int(IntType { bits, signed }) if ty != Ty::INT => {
                format!("{}Int{bits}", if *signed { "" } else { "U" })
            }
            Type::Float(bits) if ty != Ty::FLOAT => format!("Float{bits}"),
            Type::Scalar(number) => format!("np.{}", self.dtype_name(*number)),
            Type::Tuple(items) if items.is_empty() => "tuple[()]".into(),
            Type::Tuple(items) => format!("tuple[{}]", all(items)),
            Type::Union(members) => {
                let shown = members.iter().filter(|&&member| is_full || !self.is_unchecked_mark(member));
                let mut names: Vec<_> = shown.map(|&member| self.spell(member, is_full)).collect();
                names.sort_by_key(|name| (name == "None", is_full.then(|| name.clone())));
                names.join(" | ")
            }
            Type::Class(class, args) | Type::Protocol(class, args) => {
                let class = &self.decls.classes[*class];
                let is_own = !self.decls.is_library(class.module);
                let name = if is_full && is_own {
                    // A module may define two of one name, in branches or with `namedtuple`.
                    let is_named = class.has_run.is_none() && class.node.name.as_str() == class.name;
                    let place = if is_named {
                        String::new()
                    } else {
                        format!("@{}", u32::from(class.node.range.start()))
                    };
                    format!("{}.{}{place}", self.decls.modules.table[class.module].name, class.name)
                } else {
                    class.name.clone()
                };
                let name = if name == "Coroutine" && !is_own {
                    return format!("{name}[Any, Any, {}]", all(args));
                } else {
                    name
                };
                let rest = if name == "tuple" { ", ..." } else { "" };
                if args.is_empty() { name } else { format!("{name}[{}{rest}]", all(args)) }
            }
            Type::Callable(params, result) if params.len() == 1 && self.is_open_callable(ty) => {
                format!("Callable[..., {}]", all(&[*result]))
            }
            Type::Callable(params, result) => format!("Callable[[{}], {}]", all(params), all(&[*result])),
            Type::SubclassOf(inner) | Type::Meta(inner) => format!("type[{}]", all(&[*inner])),
            Type::Generic(class) => format!("type[{}]", self.decls.classes[*class].name),
            Type::Closure(id) if is_full => self.closure_name(*id),
            Type::Generator(instance, _) if is_full => self.instance_name(*instance),
            Type::Closure(id) => self
                .closure(*id)
                .def()
                .map_or("function".into(), |def| format!("def {}", self.decls.defs[def].name)),
            Type::Generator(instance, _) => self.spell_generator(*instance),
            Type::Bound(receiver, name) => format!("method {}.{name}", all(&[*receiver])),
            Type::Function(def, _) => format!("def {}", self.decls.defs[*def].name),
            Type::Module(module) => format!("module {}", self.decls.modules.table[*module].name),
            Type::Keyword(name) => name.to_string(),
            Type::Special(Special::Auto) => "Any".into(),
            Type::Special(special) => special.name().into(),
            Type::Bool | Type::Int(_) | Type::Float(_) | Type::Object => self.runtime_name(ty),
        }
    }

    /// `type(value).__name__` for a value of exactly this type.
    pub fn runtime_name(&self, ty: Ty) -> String {
        match &self.types[ty] {
            Type::None => "NoneType",
            Type::Bool => "bool",
            Type::Int(_) if ty == Ty::INT => "int",
            Type::Float(64) => "float",
            Type::Int(_) | Type::Float(_) => return self.show(ty).to_lowercase(),
            Type::Scalar(number) => return format!("numpy.{}", self.dtype_name(*number)),
            Type::Tuple(_) => "tuple",
            Type::Class(..) if self.flavor(ty) == Some(Flavor::TypedDict) => "dict",
            Type::Class(_, target) if self.is_hook(ty, Hook::CPointer) => {
                return format!("LP_{}", self.runtime_name(target[0]));
            }
            Type::Special(Special::NotImplemented) => "NotImplementedType",
            Type::Class(class, _) | Type::Protocol(class, _) => &self.decls.classes[*class].name,
            Type::Closure(_) | Type::Function(..) | Type::Special(_) => "function",
            Type::Generator(id, _) if let Some((_, name)) = self.declared_class(*id) => return name,
            Type::Generator(_, kind) => kind.class_name(),
            Type::Bound(..) => "method",
            Type::Meta(_) | Type::Generic(_) | Type::SubclassOf(_) => "type",
            Type::Module(_) => "module",
            _ => "object",
        }
        .to_owned()
    }

    /// The module and name of the class that one of the library's generators stands for.
    fn declared_class(&self, id: InstanceId) -> Option<(&str, String)> {
        let Source::Def { def, params, .. } = &self.instances[id].source else { return None };
        let def = &self.decls.defs[*def];
        let name = match (def.class_name.as_deref()?, params.first().map(|&ty| &self.types[ty])) {
            ("", Some(&Type::Meta(class))) => self.runtime_name(class),
            (name, _) => name.to_owned(),
        };
        Some((self.decls.public_name(def.module), name))
    }

    /// The `__module__` of a value's class.
    pub fn runtime_module(&self, ty: Ty) -> &str {
        match self.types[ty] {
            Type::Generator(id, _) if let Some((module, _)) = self.declared_class(id) => module,
            Type::Scalar(_) => "numpy",
            _ => self.decls.module_name(self.types.class_of(ty)),
        }
    }

    pub fn instance_name(&self, id: InstanceId) -> String {
        let is_usual = self.instances[id].numerics == self.usual_numerics();
        self.source_name(id) + if is_usual { "" } else { " native" }
    }

    fn source_name(&self, id: InstanceId) -> String {
        match &self.instances[id].source {
            Source::Def { def, scope, params } => {
                let owner = scope.owner.map_or_else(
                    || self.decls.modules.table[scope.module].name.clone(),
                    |(_, owner)| self.full_name(owner),
                );
                let types: Vec<_> = scope.types.iter().map(|(_, ty)| *ty).collect();
                format!(
                    "{owner}.{}({})[{}]",
                    self.decls.defs[*def].name,
                    self.spell_all(params, true),
                    self.spell_all(&types, true)
                )
            }
            Source::Closure(call) => {
                format!("{}({})", self.closure_name(call.closure), self.spell_all(&call.params, true))
            }
            Source::TopLevel(module) => format!("module {}", self.decls.modules.table[*module].name),
            Source::Lazy(global) => format!("make {}", self.global_name(*global)),
            Source::Dispatch(dispatch) => self.dispatch_name(dispatch),
            Source::Adapter(Adapter { def, owner, caller }) => {
                let owner = owner.map(|owner| self.full_name(owner)).unwrap_or_default();
                format!("{caller:?} to {owner}.{}", self.decls.defs[*def].name)
            }
            Source::Entry => "entry".into(),
            Source::Question(_) => "question".into(),
        }
    }

    fn closure_name(&self, id: ClosureId) -> String {
        let closure = self.closure(id);
        let name = closure.def().map_or("genexpr", |def| &self.decls.defs[def].name);
        let names: Vec<_> = closure.captures.iter().map(|(name, _)| &**name).collect();
        format!("{name} of {} in {}", names.join(" "), self.decls.modules.table[closure.scope.module].name)
    }

    fn dispatch_name(&self, dispatch: &Dispatch) -> String {
        let args: Vec<_> = dispatch.args.iter().map(|(_, ty)| *ty).chain([dispatch.result]).collect();
        let action = match dispatch.action {
            Action::Satisfies(protocol) => format!("Satisfies {}", self.decls.classes[protocol].name),
            Action::Answer { ref name, only } => {
                format!("Answer {name} {}", if only.is_some() { "kin" } else { "" })
            }
            ref action => format!("{action:?}"),
        };
        format!("{} {action}({})", self.full_name(dispatch.receiver), self.spell_all(&args, true))
    }
}
