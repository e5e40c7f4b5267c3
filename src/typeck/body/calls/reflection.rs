//! The intrinsics through which Python code calls a native function and uses a native instance.
//! `stdlib/_python/proxies.py` is their user.

use std::rc::Rc;

use ruff_python_ast::CmpOp;

use super::arguments::Argument;
use super::mentions::names_attribute;
use crate::diagnostics::Span;
use crate::resolve::Modules;
use crate::tree::Expr;
use crate::tree::interface::ParamKind;
use crate::tree::types::{Ty, Type};
use crate::typeck::body::{Body, is_stored};
use crate::typeck::declare::{Hook, Member, Scope};
use crate::typeck::program::{Found, Param};

/// A generic or overloaded function is tried with each number of Python objects up to this.
const MOST_UNTYPED_ARGUMENTS: usize = 4;

/// What is offered of a library class. Its other methods may be templates that not every type fits.
const LIBRARY_MEMBERS: [&str; 15] = [
    "__fspath__",
    "close",
    "closed",
    "fileno",
    "flush",
    "getvalue",
    "name",
    "read",
    "readable",
    "readline",
    "seek",
    "tell",
    "value",
    "writable",
    "write",
];
/// And where there is an interpreter, whose modules expect more of a file, a lock, a pattern or a match.
const INTERPRETED_MEMBERS: [&str; 27] = [
    "__call__",
    "__contains__",
    "__enter__",
    "__getitem__",
    "__setitem__",
    "acquire",
    "buffer",
    "encode",
    "encoding",
    "errors",
    "flags",
    "fullmatch",
    "group",
    "isatty",
    "match",
    "mode",
    "pattern",
    "readinto",
    "readlines",
    "release",
    "search",
    "seekable",
    "truncate",
    "writelines",
    "_asdict",
    "_fields",
    "__exit__",
];
const COLLECTION_SPECIALS: [&str; 6] =
    ["__contains__", "__delitem__", "__getitem__", "__missing__", "__reversed__", "__setitem__"];
const COPIED_CLASSES: [&str; 10] =
    ["bytearray", "bytes", "complex", "complex64", "dict", "frozenset", "list", "set", "str", "tuple"];
const NOT_OFFERED: [&str; 6] =
    ["__init__", "__new__", "__del__", "__post_init__", "__slots__", "__match_args__"];

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Call,
    Read,
    /// Read, or assign a value of this type.
    Write(Ty),
}

impl<'a> Body<'_, 'a> {
    /// The name in messages and the parameters of a callable that has exactly one signature.
    fn sole_signature(&mut self, callable: Ty) -> Option<(String, Vec<Param<'a>>)> {
        let mut params = Vec::new();
        let (def, scope) = match self.program.types[callable].clone() {
            Type::Function(def, owner) => {
                params.extend(owner.filter(|_| self.decls.defs[def].takes_receiver()).map(|ty| Param {
                    converts: false,
                    name: "self".into(),
                    ty,
                    kind: ParamKind::PositionalOnly,
                    item: None,
                    default: None,
                    literals: None,
                    marker: None,
                }));
                (def, self.program.def_scope(def, owner))
            }
            Type::Closure(id) => (self.program.closure(id).def()?, self.program.closure(id).scope.clone()),
            Type::Bound(receiver, name) => self.program.method_of(receiver, &name)?,
            Type::Meta(class) if self.program.is_own_class(class) => {
                self.program.method_of(class, "__init__")?
            }
            _ => return None,
        };
        if self.decls.defs[def].overloads.len() > 1 || !self.decls.defs[def].type_params.is_empty() {
            return None;
        }
        params.extend(Rc::clone(&self.program.signature(def, &scope)).params.iter().cloned());
        // Only a call can take a default from its closure.
        if self.decls.defs[def].is_nested
            && params.iter().any(|it| it.default.as_ref().is_some_and(is_stored))
        {
            return None;
        }
        let class = self.decls.defs[def].class.map(|class| format!("{}.", self.decls.classes[class].name));

        (!params.iter().any(Param::is_variadic))
            .then(|| (class.unwrap_or_default() + &self.decls.defs[def].name, params))
    }

    pub(super) fn crosses_by_reference(&mut self, ty: Ty) -> bool {
        let is_copied = COPIED_CLASSES.into_iter().any(|name| self.program.runtime_name(ty) == name);
        match self.program.types[ty] {
            Type::None | Type::Bool | Type::Int(_) | Type::Float(_) | Type::Tuple(_) => false,
            _ => !is_copied || self.program.is_own_class(ty),
        }
    }

    /// `given` is an `Arguments`, and a parameter. The result is an `Any`.
    pub(super) fn call_from_python(&mut self, function: Expr, given: Expr, span: Span) -> Expr {
        let (any, mut steps) = (self.program.hook_type(Hook::PyObject, &[]), Vec::new());
        let function = self.hold(function, &mut steps);
        let Some((name, params)) = self.sole_signature(function.ty) else {
            let with_texts = self.calls_with_texts(&function, &given, span);
            let spread = (self.decls.modules.has_interpreter && self.takes_spread(function.ty))
                .then(|| self.checked_throughout(|this| this.call_spread(&function, &given, span)).ok());
            let call = spread.flatten().unwrap_or_else(|| self.call_untyped(&function, &given, span));
            let choose = |rest, (fits, call)| Expr::choose(fits, call, rest, any);
            return with_texts.into_iter().fold(call, choose).after(steps);
        };
        let count = |is_counted: fn(&Param) -> bool| {
            Expr::int(params.iter().filter(|param| is_counted(param)).count() as i128, span)
        };
        let spell =
            |param: &Param| format!("{}{}", param.name, if param.default.is_some() { "=" } else { "" });
        let is_method = matches!(self.program.types[function.ty], Type::Bound(..) | Type::Meta(_));
        let shape = vec![
            self.text(&name, span),
            self.text(&params.iter().map(spell).collect::<Vec<_>>().join(" "), span),
            count(|param| param.kind == ParamKind::PositionalOnly),
            count(|param| param.kind != ParamKind::KeywordOnly),
            count(|_| true),
            Expr::int(is_method.into(), span),
        ];
        steps.push(self.library_method(given.clone(), "bind", shape, span));
        let keeps_classes = self.program.widens_objects();
        let mut args = Vec::new();
        for (at, param) in params.iter().enumerate() {
            let index = Expr::int(at as i128, span);
            let object = self.library_method(given.clone(), "get", vec![index.clone()], span);
            let ty = if keeps_classes { self.program.kept(any, param.ty) } else { param.ty };
            let mut value = self.unwrapped(object, ty);
            if let Some(default) = &param.default {
                let default = self.default_argument(default, param.ty, span);
                let is_given = self.library_method(given.clone(), "has", vec![index], span);
                value = Expr::choose(is_given, value, self.coerce(default, ty), ty);
            }
            let name = (param.kind == ParamKind::KeywordOnly).then(|| param.name.clone());
            args.push(Argument { name, ..self.hold(value, &mut steps).into() });
        }
        let result = self.call_value(function, args, None, span);
        self.coerce(result, any).after(steps)
    }

    fn is_librarys(&mut self, callable: Ty) -> bool {
        match self.program.def_of(callable) {
            Some(def) => self.decls.is_library(self.decls.defs[def].module),
            None => {
                let class = self.program.denoted_type(callable);
                !self.program.is_own_class(class)
            }
        }
    }

    /// An overload is chosen by its arguments, so those must be counted first.
    fn takes_spread(&mut self, callable: Ty) -> bool {
        self.program.def_of(callable).is_none_or(|def| self.decls.defs[def].overloads.len() == 1)
    }

    /// A template of the library's may ask whether an argument is a `str`, which a Python object never is. Each call
    /// here has only texts, and comes with the test for that.
    fn calls_with_texts(&mut self, function: &Expr, given: &Expr, span: Span) -> Vec<(Expr, Expr)> {
        let [any, text] = [Hook::PyObject, Hook::Str].map(|hook| self.program.hook_type(hook, &[]));
        // Whether an override suits them would be known too late.
        let is_virtual = match self.program.types[function.ty] {
            Type::Bound(ty, _) => self.program.has_subclasses(ty) || !self.program.bases_of(ty).is_empty(),
            _ => false,
        };
        let is_wanted = self.decls.modules.has_interpreter && !is_virtual && self.is_librarys(function.ty);
        let call = |count: usize| {
            self.program.call_result(function.ty, &vec![text; count], None)?;
            let attempt = |this: &mut Self| {
                let get = |at| {
                    let object =
                        this.library_method(given.clone(), "get", vec![Expr::int(at as i128, span)], span);
                    this.unwrapped(object, text).into()
                };
                let args = (0..count).map(get).collect();
                let result = this.call_value(function.clone(), args, None, span);
                this.coerce(result, any)
            };
            let call = self.checked_throughout(attempt).ok()?;
            let count = vec![Expr::int(count as i128, span)];
            Some((self.library_method(given.clone(), "are_texts", count, span), call))
        };
        [1, 2].into_iter().filter(|_| is_wanted).filter_map(call).collect()
    }

    /// `function(*values, **names)`, each of which is a Python object.
    fn call_spread(&mut self, function: &Expr, given: &Expr, span: Span) -> Expr {
        let (any, mut args) = (self.program.hook_type(Hook::PyObject, &[]), Vec::new());
        let [values, names] =
            ["values", "names"].map(|it| self.library_method(given.clone(), it, Vec::new(), span));
        self.as_program(|this| {
            this.spread_value(values, &mut args);
            this.spread_keyword_value(names, &mut args);
            let result = this.leniently(span, |this| this.call_value(function.clone(), args, None, span));
            this.coerce(result, any)
        })
    }

    pub(super) fn unwrapped(&mut self, object: Expr, ty: Ty) -> Expr {
        let span = object.span;
        let kind = self.type_value(ty, span);
        self.call_hook(Hook::FromPython, vec![object, kind], span)
    }

    fn call_untyped(&mut self, function: &Expr, given: &Expr, span: Span) -> Expr {
        let any = self.program.hook_type(Hook::PyObject, &[]);
        let mut call = self.library_method(given.clone(), "refuse", Vec::new(), span);
        for count in self.untyped_counts(function.ty) {
            let get = |at| self.library_method(given.clone(), "get", vec![Expr::int(at as i128, span)], span);
            let args = (0..count).map(get).map(Argument::from).collect();
            let attempt = |this: &mut Self| this.call_value(function.clone(), args, None, span);
            let result = if self.decls.modules.has_interpreter && self.is_librarys(function.ty) {
                let Ok(result) = self.checked_throughout(attempt) else { continue };
                result
            } else {
                attempt(self)
            };
            let fits = self.library_method(given.clone(), "are", vec![Expr::int(count as i128, span)], span);
            call = Expr::choose(fits, self.coerce(result, any), call, any);
        }
        call
    }

    /// The library's templates accept more than their bodies can take, so of those only the simplest
    /// calls are compiled.
    fn untyped_counts(&mut self, callable: Ty) -> Vec<usize> {
        let any = self.program.hook_type(Hook::PyObject, &[]);
        let takes_any_count = match self.program.types[callable] {
            Type::Function(def, _) => {
                !self.decls.is_library(self.decls.defs[def].module)
                    || self.decls.is_hook_function(def, Hook::Print)
            }
            Type::Closure(_) => true,
            _ => false,
        };
        let accepts = |&count: &usize| self.program.call_result(callable, &vec![any; count], None).is_some();
        let mut counts: Vec<_> = (0..=MOST_UNTYPED_ARGUMENTS).filter(accepts).collect();
        if !takes_any_count && !self.decls.modules.has_interpreter {
            counts.truncate(1 + usize::from(counts.first() == Some(&0)));
        }
        counts
    }

    /// Whether a class, as a value, is one that Python has built in.
    pub(super) fn is_builtin_class(&mut self, class: Ty) -> bool {
        let instance = match self.program.types[class] {
            Type::Generic(class) => self.program.open_type(class),
            _ => self.program.denoted_type(class),
        };
        let name = self.program.runtime_name(instance);
        let is_built_in = self.decls.module_name(self.program.types.class_of(instance)) == "builtins";
        !self.crosses_by_reference(instance)
            || is_built_in
                && (self.program.is_exception(instance)
                    || ["memoryview", "object", "range"].contains(&&*name))
    }

    pub fn as_program<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.in_scope(Scope::of(Modules::ENTRY), true, work)
    }

    fn offered_members(&mut self, ty: Ty) -> Vec<(String, Use)> {
        let span = self.decls.nowhere();
        self.as_program(|this| {
            let mut offered: Vec<(String, Use)> = Vec::new();
            for name in this.program.member_names(this.side(), ty) {
                let Some(found) = this.find_member(ty, &name) else { continue };
                let is_own = match found.member {
                    Member::Method(def) => !this.decls.is_library(this.decls.defs[def].module),
                    _ => this.program.is_own_class(found.owner) && !name.contains(' '),
                };
                let is_collection = this.is_added_by_collection(found, &name);
                let is_sought = !is_own && this.is_sought_by_python(ty, &name);
                let is_offered = (is_own || is_collection) && !NOT_OFFERED.contains(&&*name)
                    || LIBRARY_MEMBERS.contains(&&*name)
                    || is_sought;
                if !is_offered || offered.iter().any(|(earlier, _)| *earlier == name) {
                    continue;
                }
                let Some(read) = this.probe(|this| this.attribute(this.placeholder(ty), (&name, span)))
                else {
                    continue;
                };
                let assign = |this: &mut Body<'_, 'a>| {
                    this.set_attribute(this.placeholder(ty), (&name, span), this.placeholder(read))
                };
                let usage = match found.member {
                    Member::Method(_) if is_collection || is_sought => Use::Call,
                    Member::Method(_) if !is_own && this.sole_signature(read).is_none() => continue,
                    Member::Method(_) => Use::Call,
                    _ if is_own && this.probe(assign).is_some() => Use::Write(read),
                    _ => Use::Read,
                };
                offered.push((name, usage));
            }
            offered
        })
    }

    /// Whether interpreted code, or the program through an `Any`, is likely to use this member of the library's.
    fn is_sought_by_python(&mut self, ty: Ty, name: &str) -> bool {
        let is_plain = self.program.types.class_of(ty).is_some() && !self.program.is_exception(ty);
        self.decls.modules.has_interpreter
            && is_plain
            && (INTERPRETED_MEMBERS.contains(&name)
                || !name.starts_with('_') && names_attribute(self.decls.modules, name))
    }

    pub(super) fn offered_names(&mut self, ty: Ty) -> Vec<String> {
        self.offered_members(ty).into_iter().map(|(name, _)| name).collect()
    }

    /// Whether a member is one that a class of `collections` has beyond its built-in base's, and that proxies lack.
    fn is_added_by_collection(&self, found: Found, name: &str) -> bool {
        let is_general = name.starts_with("__") && !COLLECTION_SPECIALS.contains(&name);
        !is_general && self.decls.module_name(self.program.types.class_of(found.owner)) == "collections"
    }

    /// Each name after a letter for its use, and before a space.
    pub(super) fn member_list(&mut self, ty: Ty, span: Span) -> Expr {
        let spell = |(name, usage): (String, Use)| match usage {
            Use::Call => format!("c{name} "),
            Use::Read => format!("r{name} "),
            Use::Write(_) => format!("w{name} "),
        };
        let text: String = self.offered_members(ty).into_iter().map(spell).collect();
        self.text(&text, span)
    }

    /// Calls the member at `index`, reads it, or assigns it the argument. The operands are parameters.
    pub(super) fn use_member(&mut self, object: &Expr, index: &Expr, given: &Expr, span: Span) -> Expr {
        let any = self.program.hook_type(Hook::PyObject, &[]);
        let mut result = self.library_method(given.clone(), "refuse", Vec::new(), span);
        for (at, (name, usage)) in self.offered_members(object.ty).into_iter().enumerate() {
            let member = self.as_program(|this| this.attribute(object.clone(), (&name, span)));
            let mut used = match usage {
                Use::Call => self.as_program(|this| {
                    let call = |this: &mut Self| this.call_from_python(member, given.clone(), span);
                    if this.program.defines_own(object.ty, &name) {
                        return call(this);
                    }
                    // The library's methods are templates, which not every type of item suits.
                    let refuse = this.library_method(given.clone(), "refuse", Vec::new(), span);
                    this.checked_throughout(call).unwrap_or(refuse)
                }),
                _ => self.coerce(member, any),
            };
            if let Use::Write(ty) = usage {
                let (first, mut steps) = (vec![Expr::int(0, span)], Vec::new());
                let value = self.library_method(given.clone(), "get", first.clone(), span);
                let value = self.unwrapped(value, ty);
                let value = self.hold(value, &mut steps);
                steps.push(self.as_program(|this| this.set_attribute(object.clone(), (&name, span), value)));
                let reads = self.library_method(given.clone(), "are", first, span);
                used = Expr::choose(reads, used, self.coerce(Expr::none(span), any).after(steps), any);
            }
            let is_chosen = self.compare(CmpOp::Eq, index.clone(), Expr::int(at as i128, span), span);
            result = Expr::choose(is_chosen, used, result, any);
        }
        result
    }
}
