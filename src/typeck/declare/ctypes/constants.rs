//! The value of an expression that describes C, where the program's text settles it.

use std::rc::Rc;

use ruff_python_ast::{self as ast, Expr, Operator, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::CType;
use crate::diagnostics::Span;
use crate::syntax::walk_all;
use crate::tree::GlobalId;
use crate::tree::types::{ClassId, Name};
use crate::typeck::declare::{Declarations, Flavor, GlobalSource, Hook, Member, Scope, Symbol};

/// Constants that are defined by one another more deeply than this are taken to be circular.
const DEEPEST: usize = 64;
const MOST_ITEMS: usize = 1 << 16;

#[derive(Clone, Debug)]
pub enum Constant {
    None,
    Bool(bool),
    Int(i128),
    Text(Name),
    Type(CType),
    List(Rc<[Constant]>),
    Tuple(Rc<[Constant]>),
    /// Each is a tuple of a key and its value.
    Dict(Rc<[Constant]>),
    /// One of an enum's, with its value.
    Member(Rc<Constant>),
    /// A function, or a class that is no C type.
    Named(Symbol),
}

impl Constant {
    fn int(&self) -> Option<i128> {
        match self {
            Self::Int(number) => Some(*number),
            Self::Member(value) => value.int(),
            _ => None,
        }
    }

    pub(super) fn size(&self) -> Option<u64> {
        self.int()?.try_into().ok()
    }

    /// What a loop over it gives.
    pub fn items(&self) -> Option<Vec<Self>> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items.to_vec()),
            Self::Text(text) => Some(text.chars().map(|c| Self::Text(c.to_string().into())).collect()),
            Self::Dict(pairs) => pairs.iter().map(|pair| pair.items()?.into_iter().next()).collect(),
            _ => None,
        }
    }

    fn c_type(&self) -> Option<CType> {
        if let Self::Type(ty) = self { Some(ty.clone()) } else { None }
    }

    fn with_items(&self, items: Vec<Self>) -> Option<Self> {
        match self {
            Self::List(_) => Some(Self::List(items.into())),
            Self::Tuple(_) => Some(Self::Tuple(items.into())),
            _ => None,
        }
    }
}

/// The error is the part that is not constant.
type Evaluated<T = Constant> = Result<T, Span>;

pub struct Evaluator<'d, 'a> {
    decls: &'d Declarations<'a>,
    scope: &'d Scope,
    /// The variables that hide the module's names, innermost last, each with its value if that is known.
    pub locals: Vec<(Name, Option<Constant>)>,
    /// Those that hold an instance of just one class, whose attributes they share.
    pub instances: Vec<(Name, ClassId)>,
    depth: usize,
}

impl<'d, 'a> Evaluator<'d, 'a> {
    pub fn new(decls: &'d Declarations<'a>, scope: &'d Scope) -> Self {
        Self { decls, scope, locals: Vec::new(), instances: Vec::new(), depth: 0 }
    }

    pub fn evaluate(&mut self, expr: &Expr) -> Evaluated {
        let value = match expr {
            Expr::NoneLiteral(_) => Some(Constant::None),
            Expr::BooleanLiteral(truth) => Some(Constant::Bool(truth.value)),
            Expr::NumberLiteral(number) => {
                number.value.as_int().and_then(ast::Int::as_u64).map(|it| Constant::Int(it.into()))
            }
            Expr::StringLiteral(text) => Some(Constant::Text(text.value.to_str().into())),
            Expr::FString(text) => self.formatted(text)?,
            Expr::List(list) => Some(Constant::List(self.all(&list.elts)?.into())),
            Expr::Tuple(tuple) => Some(Constant::Tuple(self.all(&tuple.elts)?.into())),
            Expr::Dict(dict) => self.dict(dict)?,
            Expr::ListComp(list) => {
                self.comprehension(&list.generators, &list.elt)?.map(|it| Constant::List(it.into()))
            }
            Expr::Name(_) | Expr::Attribute(_) => self.named(expr)?,
            Expr::BinOp(binary) => {
                operate(binary.op, self.evaluate(&binary.left)?, self.evaluate(&binary.right)?)
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Subscript(item) => {
                let (items, index) = (self.evaluate(&item.value)?, self.evaluate(&item.slice)?.size());
                items.with_items(Vec::new()).and_then(|_| items.items()?.into_iter().nth(index? as usize))
            }
            _ => None,
        };
        value.ok_or_else(|| self.decls.span(self.scope.module, expr))
    }

    fn all(&mut self, exprs: &[Expr]) -> Evaluated<Vec<Constant>> {
        let mut values = Vec::new();
        for expr in exprs {
            match expr {
                Expr::Starred(spread) => {
                    let items = self.evaluate(&spread.value)?.items();
                    values.extend(items.ok_or_else(|| self.decls.span(self.scope.module, expr))?);
                }
                _ => values.push(self.evaluate(expr)?),
            }
        }
        Ok(values)
    }

    fn formatted(&mut self, text: &ast::ExprFString) -> Evaluated<Option<Constant>> {
        let mut whole = String::new();
        for part in text.value.iter() {
            let ast::FStringPart::FString(part) = part else { return Ok(None) };
            for element in &part.elements {
                match element {
                    ast::InterpolatedStringElement::Literal(literal) => whole += &literal.value,
                    ast::InterpolatedStringElement::Interpolation(field) => {
                        let is_plain = field.format_spec.is_none()
                            && field.debug_text.is_none()
                            && field.conversion.is_none();
                        match self.evaluate(&field.expression)? {
                            Constant::Text(text) if is_plain => whole += &text,
                            Constant::Int(number) if is_plain => whole += &number.to_string(),
                            _ => return Ok(None),
                        }
                    }
                }
            }
        }
        Ok(Some(Constant::Text(whole.into())))
    }

    fn dict(&mut self, dict: &ast::ExprDict) -> Evaluated<Option<Constant>> {
        let (mut pairs, mut keys) = (Vec::new(), FxHashSet::default());
        for item in dict.iter() {
            match item.key.as_ref().map(|key| self.evaluate(key)).transpose()? {
                Some(Constant::Text(key)) if keys.insert(key.clone()) => {
                    pairs.push(Constant::Tuple([Constant::Text(key), self.evaluate(&item.value)?].into()));
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(Constant::Dict(pairs.into())))
    }

    fn comprehension(
        &mut self,
        clauses: &[ast::Comprehension],
        element: &Expr,
    ) -> Evaluated<Option<Vec<Constant>>> {
        let Some((clause, inner)) = clauses.split_first() else {
            return Ok(Some(vec![self.evaluate(element)?]));
        };
        let (outer, mut made) = (self.locals.len(), Vec::new());
        let Some(items) = self.evaluate(&clause.iter)?.items().filter(|_| clause.ifs.is_empty()) else {
            return Ok(None);
        };
        for item in items {
            let more = if self.bind(&clause.target, item).is_some() {
                self.comprehension(inner, element)?
            } else {
                None
            };
            self.locals.truncate(outer);
            let Some(more) = more.filter(|_| made.len() < MOST_ITEMS) else { return Ok(None) };
            made.extend(more);
        }
        Ok(Some(made))
    }

    /// Adds to `locals` what assigning the value to a loop's target would.
    pub fn bind(&mut self, target: &Expr, value: Constant) -> Option<()> {
        match target {
            Expr::Name(name) => self.locals.push((name.id.as_str().into(), Some(value))),
            Expr::Tuple(targets) => {
                let items = value.items().filter(|items| items.len() == targets.len())?;
                targets.iter().zip(items).try_for_each(|(target, item)| self.bind(target, item))?;
            }
            _ => return None,
        }
        Some(())
    }

    fn local(&self, expr: &Expr) -> Option<&Option<Constant>> {
        match expr {
            Expr::Attribute(attribute) => self.local(&attribute.value),
            _ => {
                let name = expr.as_name_expr()?;
                self.locals.iter().rfind(|(own, _)| **own == name.id).map(|(_, value)| value)
            }
        }
    }

    fn symbol(&self, expr: &Expr) -> Option<Symbol> {
        self.local(expr).is_none().then(|| self.decls.path(self.scope.module, expr))?
    }

    fn named(&mut self, expr: &Expr) -> Evaluated<Option<Constant>> {
        if let Some(name) = expr.as_name_expr() {
            if let Some(value) = self.local(expr) {
                return Ok(value.clone());
            }
            let member = self
                .scope
                .class_body
                .and_then(|class| self.decls.classes[class].members.get(name.id.as_str()));
            if let Some(&Member::Value(global)) = member {
                return self.variable(global);
            }
        }
        match (self.symbol(expr), expr) {
            (Some(Symbol::Class(class)), _) => Ok(Some(self.class(class))),
            (Some(Symbol::Variable(global)), _) => self.variable(global),
            (Some(symbol @ Symbol::Def(_)), _) => Ok(Some(Constant::Named(symbol))),
            (None, Expr::Attribute(attribute)) => {
                let owner = match self.instance_class(attribute) {
                    Some(class) => self.class(class),
                    None => self.evaluate(&attribute.value)?,
                };
                self.attribute(owner, &attribute.attr)
            }
            _ => Ok(None),
        }
    }

    fn instance_class(&self, read: &ast::ExprAttribute) -> Option<ClassId> {
        let object = read.value.as_name_expr()?;
        let &(_, class) = self.instances.iter().rfind(|(name, _)| **name == object.id)?;
        let mut fields = self.decls.lineage(class).flat_map(|base| &self.decls.classes[base].fields);
        fields.all(|field| *field.name != *read.attr.as_str()).then_some(class)
    }

    fn class(&self, class: ClassId) -> Constant {
        if self.decls.is_c_class(class) {
            Constant::Type(CType::Class(class))
        } else {
            Constant::Named(Symbol::Class(class))
        }
    }

    fn attribute(&mut self, owner: Constant, name: &str) -> Evaluated<Option<Constant>> {
        let class = match (owner, name) {
            (Constant::Member(value), "value") => return Ok(Some((*value).clone())),
            (Constant::Type(ty), "__ctype_be__" | "__ctype_le__") => {
                let is_native = (name == "__ctype_be__") == self.decls.ctypes.model.is_big_endian;
                return Ok(self
                    .decls
                    .swapped(&ty)
                    .map(|swapped| Constant::Type(if is_native { ty } else { swapped })));
            }
            (Constant::Type(CType::Class(class)) | Constant::Named(Symbol::Class(class)), _) => class,
            _ => return Ok(None),
        };
        let member = self.decls.lineage(class).find_map(|base| self.decls.classes[base].members.get(name));
        let Some(&Member::Value(global)) = member else { return Ok(None) };
        let (value, is_enum) = (self.variable(global)?, self.decls.classes[class].flavor == Flavor::Enum);
        Ok(value.map(|value| if is_enum { Constant::Member(Rc::new(value)) } else { value }))
    }

    fn variable(&self, id: GlobalId) -> Evaluated<Option<Constant>> {
        let global = &self.decls.globals[id];
        if let GlobalSource::Class(class) = global.source {
            return Ok(Some(self.class(class)));
        }
        let is_settled = !global.is_rebound && global.position.is_none() && self.depth < DEEPEST;
        let Some(value) = global.value.filter(|_| is_settled) else { return Ok(None) };
        let value =
            Evaluator { depth: self.depth + 1, ..Evaluator::new(self.decls, &global.scope) }.evaluate(value);
        // The fault is shown where the program's own text ends.
        if value.is_err() && self.decls.is_library(global.scope.module) {
            return Ok(None);
        }
        let value = value?;
        let may_change = matches!(value, Constant::List(_) | Constant::Dict(_))
            && &*global.name != "_fields_"
            && !self.decls.ctypes.unchanged.contains(&global.name);
        Ok((!may_change).then_some(value))
    }

    fn call(&mut self, call: &ast::ExprCall) -> Evaluated<Option<Constant>> {
        let (decls, callee, keywords) = (self.decls, self.symbol(&call.func), &call.arguments.keywords[..]);
        let is = |hook| callee == Some(decls.hook(hook));
        let (Some(_), args) = (&callee, self.all(&call.arguments.args)?) else {
            let Some(method) = call.func.as_attribute_expr().filter(|_| call.arguments.is_empty()) else {
                return Ok(None);
            };
            return Ok(match (self.evaluate(&method.value)?, method.attr.as_str()) {
                (Constant::Dict(pairs), "items") => Some(Constant::List(pairs)),
                (Constant::Text(text), "split") => Some(Constant::List(
                    text.split_whitespace().map(|it| Constant::Text(it.into())).collect(),
                )),
                _ => None,
            });
        };
        if is(Hook::CFunctionType) {
            let uses_errno = match keywords {
                [] => Constant::Bool(false),
                [only] if only.arg.as_deref() == Some("use_errno") => self.evaluate(&only.value)?,
                _ => Constant::None,
            };
            return Ok(function_type(&args, &uses_errno).map(Constant::Type));
        }
        Ok(match &args[..] {
            _ if !keywords.is_empty() => None,
            [Constant::Type(target)] if is(Hook::CPointerType) => {
                Some(Constant::Type(CType::Pointer(Rc::new(target.clone()))))
            }
            [Constant::None] if is(Hook::CPointerType) => {
                Some(self.class(decls.hook_class(Hook::CVoidPointer)))
            }
            [item, length] if is(Hook::CArrayType) => operate(Operator::Mult, item.clone(), length.clone()),
            [Constant::Type(ty)] if is(Hook::CSizeOf) => {
                decls.c_extent(ty).ok().map(|it| Constant::Int(it.size.into()))
            }
            [items] if is(Hook::Len) => items.items().map(|items| Constant::Int(items.len() as i128)),
            [items] if is(Hook::List) => items.items().map(|items| Constant::List(items.into())),
            [items] if is(Hook::Tuple) => items.items().map(|items| Constant::Tuple(items.into())),
            [stop] if is(Hook::Range) => range(Some(0), stop.int()),
            [start, stop] if is(Hook::Range) => range(start.int(), stop.int()),
            _ => None,
        })
    }
}

fn range(start: Option<i128>, stop: Option<i128>) -> Option<Constant> {
    let numbers = Some(start?..stop?).filter(|it| it.end.saturating_sub(it.start) <= MOST_ITEMS as i128)?;
    Some(Constant::Tuple(numbers.map(Constant::Int).collect()))
}

fn function_type(args: &[Constant], uses_errno: &Constant) -> Option<CType> {
    let (&Constant::Bool(uses_errno), (result, params)) = (uses_errno, args.split_first()?) else {
        return None;
    };
    let result = if matches!(result, Constant::None) { None } else { Some(Rc::new(result.c_type()?)) };
    let params: Rc<[_]> = params.iter().map(Constant::c_type).collect::<Option<_>>()?;
    let has_no_array = params.iter().chain(result.as_deref()).all(|ty| ty.lengths().is_empty());
    has_no_array.then_some(CType::Function { result, params, uses_errno })
}

fn operate(op: Operator, left: Constant, right: Constant) -> Option<Constant> {
    Some(match (op, &left, &right) {
        (Operator::Mult, Constant::Type(item), length) | (Operator::Mult, length, Constant::Type(item)) => {
            Constant::Type(CType::Array(Rc::new(item.clone()), length.size()?))
        }
        (Operator::Add, Constant::Text(left), Constant::Text(right)) => {
            Constant::Text(format!("{left}{right}").into())
        }
        (Operator::Add, Constant::List(_), Constant::List(_))
        | (Operator::Add, Constant::Tuple(_), Constant::Tuple(_)) => {
            left.with_items([left.items()?, right.items()?].concat())?
        }
        (Operator::Mult, Constant::List(items) | Constant::Tuple(items), times) => {
            let count =
                items.len().checked_mul(times.size()?.try_into().ok()?).filter(|&it| it <= MOST_ITEMS)?;
            left.with_items(items.iter().cycle().take(count).cloned().collect())?
        }
        _ => {
            let (left, right) = (left.int()?, right.int()?);
            Constant::Int(match op {
                Operator::Add => left.checked_add(right)?,
                Operator::Sub => left.checked_sub(right)?,
                Operator::Mult => left.checked_mul(right)?,
                Operator::FloorDiv if right > 0 => left.div_euclid(right),
                Operator::Mod if right > 0 => left.rem_euclid(right),
                Operator::Pow => left.checked_pow(right.try_into().ok()?)?,
                Operator::LShift => left.checked_mul(2i128.checked_pow(right.try_into().ok()?)?)?,
                Operator::RShift => left.checked_shr(right.try_into().ok()?)?,
                Operator::BitAnd => left & right,
                Operator::BitOr => left | right,
                _ => return None,
            })
        }
    })
}

fn last_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Name(name) if name.ctx.is_load() => Some(&name.id),
        Expr::Attribute(attribute) if attribute.ctx.is_load() => Some(&attribute.attr),
        _ => None,
    }
}

/// The names whose every use, by the look of it, leaves their value as it is and hands it to no other code.
pub fn unchanged_names<'a>(decls: &Declarations<'a>) -> FxHashSet<Name> {
    let (mut uses, mut harmless, mut also_harmless) =
        (FxHashMap::<&str, isize>::default(), Vec::new(), Vec::new());
    for module in decls.own_modules() {
        let in_statement = |statement: &'a Stmt| match statement {
            Stmt::For(node) => harmless.push(&*node.iter),
            Stmt::Assign(node) => {
                let names = node.targets.iter().map(|target| match target {
                    Expr::Name(name) => name.id.as_str(),
                    Expr::Attribute(attribute) => attribute.attr.as_str(),
                    _ => "",
                });
                let is_declaration = names.into_iter().all(|name| super::LAYOUT_ATTRIBUTES.contains(&name));
                harmless.extend(is_declaration.then_some(&*node.value));
            }
            _ => {}
        };
        let in_expr = |expr: &'a Expr| {
            last_name(expr).into_iter().for_each(|name| *uses.entry(name).or_default() += 1);
            match expr {
                Expr::BinOp(binary) => also_harmless.extend([&*binary.left, &*binary.right]),
                Expr::Compare(test) => also_harmless.extend(test.comparators.iter()),
                Expr::Starred(spread) => also_harmless.push(&*spread.value),
                Expr::Subscript(item) if item.ctx.is_load() => also_harmless.push(&*item.value),
                Expr::Attribute(method) if matches!(method.attr.as_str(), "items" | "keys" | "index") => {
                    also_harmless.push(&*method.value);
                }
                Expr::ListComp(ast::ExprListComp { generators, .. })
                | Expr::DictComp(ast::ExprDictComp { generators, .. })
                | Expr::Generator(ast::ExprGenerator { generators, .. }) => {
                    also_harmless.extend(generators.iter().map(|clause| &clause.iter));
                }
                Expr::Call(call)
                    if let Some(callee) = decls.path(module, &call.func)
                        && [Hook::Len, Hook::List, Hook::Tuple, Hook::Enumerate, Hook::Zip, Hook::Print]
                            .iter()
                            .any(|&hook| decls.hook(hook) == callee) =>
                {
                    also_harmless.extend(call.arguments.args.iter());
                }
                _ => {}
            }
            true
        };
        walk_all(&decls.modules.table[module].body, in_statement, in_expr);
    }
    for name in harmless.into_iter().chain(also_harmless).filter_map(last_name) {
        *uses.entry(name).or_default() -= 1;
    }
    uses.into_iter().filter(|&(_, others)| others == 0).map(|(name, _)| name.into()).collect()
}
