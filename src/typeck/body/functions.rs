//! The body of a `def`, and of the `__init__` that a dataclass is given.

use ruff_python_ast as ast;

use super::Body;
use super::accumulators::Accumulator;
use super::frame::Cache;
use super::variables::Admits;
use crate::diagnostics::{Code, Span};
use crate::tree::types::{DefId, Ty, Type};
use crate::tree::{Expr, Function, Inlining, Kind, LocalId, Op};
use crate::typeck::declare::{DefKind, Side, implicit_type_param};
use crate::typeck::program::{Annotation, Fact};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// `params` are the signature's, with each protocol replaced by its argument's type.
    pub fn def_body(&mut self, def: DefId, params: &[Ty]) -> Function {
        let declared = &self.decls.defs[def];
        let receiver = self.scope().owner.and_then(|(_, owner)| match declared.kind {
            DefKind::Function => None,
            DefKind::ClassMethod => Some(self.program.types.intern(Type::Meta(owner))),
            _ => Some(owner),
        });
        let name =
            declared.node.and_then(|node| node.parameters.iter().next()).map_or("", |param| param.name());
        self.frame.receiver = receiver.map(|ty| self.add_named(name, Some(ty), 0));
        let is_assigned =
            || declared.node.is_some_and(|node| self.scopes().of(node).variables[name].writes.len() > 1);
        self.frame.exact = self.frame.receiver.filter(|_| self.decls.is_per_class(def) && !is_assigned());
        self.function_body(def, self.frame.receiver, params)
    }

    /// `first` is the receiver, or a nested function's closure.
    pub(super) fn function_body(&mut self, def: DefId, first: Option<LocalId>, types: &[Ty]) -> Function {
        let signature = self.program.signature(def, &self.scope().clone());
        let mut params = Vec::new();
        for (at, (param, &ty)) in signature.params.iter().zip(types).enumerate() {
            let local = self.add_named(&param.name, Some(ty), 0);
            let is_open = self.is_permissive()
                && self.decls.defs[def].type_params.contains(&implicit_type_param(&param.name));
            self.frame.open_params.push(is_open.then_some(local));
            let is_loose = is_open
                || self.decls.defs[def].type_params.contains(&implicit_type_param(&param.name))
                || self.dialect().is_template
                || self.program.types.leaves_rank_open(ty) && !self.program.types.is_union(ty)
                || self.program.is_specializable(param.ty);
            let is_admitted = !is_loose && self.is_kept_by(def) && self.program.kept(ty, param.ty) == ty;
            // What comes in place of a protocol may have to be made wider too.
            let is_container = self.program.is_specializable(param.ty) && self.is_kept_by(def) && !is_open;
            let annotation =
                Annotation { ty: if is_container { ty } else { param.ty }, ..param.annotation() };
            let variable = self.variable_mut(local);
            variable.admits =
                (is_admitted || is_container).then_some(Admits { annotation, position: Some(at) });
            variable.is_loose = is_loose || ty != param.ty && !is_admitted;
            self.variable_mut(local).protocol =
                Some(param.ty).filter(|&ty| self.program.is_specializable(ty) && !self.dialect().is_template);
            self.frame.has_callers_ranks |=
                self.program.types.leaves_rank_open(param.ty) && !self.dialect().defines_arrays;
            self.frame.accumulators.insert(local, Accumulator::Impossible);
            params.push(local);
        }
        if self.dialect().is_template {
            self.frame.template_params = first.iter().chain(&params).copied().collect();
        }
        self.frame.spelling = self.is_spelled(def).then(|| self.temporary(Ty::INT));
        let node = self.decls.defs[def].node;
        for param in node.iter().flat_map(|node| node.parameters.iter()) {
            if let Some(local) = self.own_local(param.name()) {
                let (_, annotation) = self.decls.marked_annotation(self.scope().module, param.as_parameter());
                let is_literal = annotation.is_some_and(|annotation| {
                    self.decls.is_literal_annotation(self.scope().module, annotation)
                });
                let variable = self.variable_mut(local);
                variable.is_literal = is_literal;
                variable.is_any_value = annotation.is_none_or(ast::Expr::is_name_expr);
            }
        }
        let span = self.decls.def_span(def);
        node.into_iter().for_each(|node| self.add_keyword_dict(def, node));
        let names = node.map(|node| self.scopes().of(node));
        names.into_iter().for_each(|names| self.add_variables(names));
        self.fix_attribute_name(def, &params);
        self.receive_constant(def);
        self.frame.result = signature.result;
        if let Some(own) = self.frame.instance.filter(|_| self.decls.defs[def].infers_result) {
            self.frame.wanted_result = self.program.facts.read(Fact::Returned(own));
        }
        signature.generator.into_iter().for_each(|generator| self.begin_generator(generator));
        self.frame.admitting_result = self.frame.instance.and_then(|own| self.result_place(own));
        // What the subset check has refused would only give errors that follow from it.
        let is_refused = self.program.semantics.is_standard
            && self.side() == Side::Program
            && (signature.generator.is_some() || names.is_some_and(|names| !names.declarations.is_empty()));
        let body = self.until_settled(span, |this| {
            if let Some((holder, annotation)) = this.frame.admitting_result {
                this.frame.result = Some(this.program.held_type(holder, annotation.ty));
            }
            for (&local, ty) in first.iter().chain(&params).zip(
                first
                    .map(|first| this.frame.variables[&first].declared)
                    .into_iter()
                    .flatten()
                    .chain(types.iter().copied()),
            ) {
                this.set_state(local, ty);
            }
            match node {
                _ if is_refused => Expr::none(span),
                Some(node) => {
                    let body = this.written_body(def, node, &params);
                    this.as_generator(body)
                }
                None if let Some(global) = this.decls.defs[def].forwards_to => {
                    this.forward(def, global, &params, span)
                }
                None => this.record_init(&params, span),
            }
        });
        if self.decls.defs[def].infers_result {
            self.refine_results();
        }
        // A parameter that is later given another type arrives in a local of its own.
        let mut arrivals = Vec::new();
        for (param, &ty) in params.iter_mut().zip(types) {
            if self.frame.locals[*param].ty != ty {
                let incoming = self.add_variable("", Some(ty), 0);
                let (value, held) =
                    (Expr::new(Kind::Local(incoming), ty, span), self.frame.locals[*param].ty);
                let value =
                    if self.program.is_subtype(ty, held) { value } else { self.prefer(value, Some(held)) };
                arrivals.push(value.store_in(std::mem::replace(param, incoming)));
            }
        }
        let body = body.after(arrivals);

        let result = self.frame.result.unwrap_or(self.frame.returned);
        self.frame.inferred = Some(self.frame.returned);
        let params = first.into_iter().chain(params).chain(self.frame.spelling).collect();
        let function = self.finish_function(&self.decls.defs[def].name.clone(), span, params, result, body);
        Function { inlining: self.decls.defs[def].inlining, ..self.finish_generator(function) }
    }

    pub fn finish_function(
        &mut self,
        name: &str,
        span: Span,
        params: Vec<LocalId>,
        result: Ty,
        body: Expr,
    ) -> Function {
        self.check_literals(&body);
        let module = (self.side() == Side::Program)
            .then(|| self.decls.modules.table[self.scope().module].name.clone());
        Function {
            name: name.to_owned(),
            full_name: String::new(),
            module,
            span,
            inlining: Inlining::default(),
            is_kernel: self.numerics != self.program.usual_numerics(),
            locals: std::mem::take(&mut self.frame.locals),
            params,
            captures: None,
            result,
            generator: None,
            body,
        }
    }

    fn written_body(&mut self, def: DefId, node: &'a ast::StmtFunctionDef, params: &[LocalId]) -> Expr {
        let (span, mut steps) = (self.span(&node.name), Vec::new());
        if self.frame.generator.is_some()
            && (self.decls.defs[def].is_cached || node.name.as_str() == "__init__")
        {
            let message =
                format!("`{}` would make a generator or a coroutine that runs only once", node.name);
            let message =
                if self.decls.defs[def].is_cached { message } else { "`__init__` cannot suspend".into() };
            let hint = "move `yield` or `await` to another function";
            return self.error_with_hint(Code::Unsupported, span, message, Some(hint));
        }
        if self.decls.defs[def].is_cached {
            let lookup = self.cache_lookup(def, params, &mut steps, span);
            steps.push(lookup);
        }
        for &param in params {
            let value = self.read_local(param, span);
            steps.extend(self.arrays.assigned(self, param, value));
        }
        steps.extend(self.fill_keyword_dict(node));
        steps.push(self.block(&node.body));
        let ending = if !self.is_reached() {
            Expr::apply(Op::Unreachable, [], Ty::NEVER, span)
        } else {
            self.fall_off(def, span)
        };
        ending.after(steps)
    }

    fn fall_off(&mut self, def: DefId, span: Span) -> Expr {
        let result = self.frame.result.unwrap_or(Ty::NONE);
        if result == Ty::ERROR || self.program.fit_type(Ty::NONE, result).is_some() {
            return self.return_value(Expr::none(span));
        }
        let result = self.program.unless_declined(result);
        let (name, shown) = (self.decls.defs[def].name.clone(), self.program.show(result));
        if self.frame.flow.is_doubtful
            || self.decls.defs[def].is_placeholder() && self.decls.defs[def].is_in_class()
            || self.dialect().is_template
        {
            return self.raise_type_error(&format!("{name}() returned None, not {shown}"), span);
        }
        let message = format!("`{name}` can reach its end without returning `{shown}`");
        self.error_with_hint(
            Code::MissingReturn,
            span,
            message,
            Some("add a `return` or a `raise` on that path"),
        )
    }

    pub(super) fn return_value(&mut self, mut value: Expr) -> Expr {
        self.arrays.returning(self, &mut value);
        if let Some((holder, annotation)) = self.frame.admitting_result {
            self.frame.result = Some(self.admit(holder, annotation, &value));
        }
        match self.frame.result {
            Some(result) => value = self.coerce(value, result),
            None => {
                value = self.prefer(value, self.frame.result_hint);
                if let Some(wanted) = self.frame.wanted_result {
                    value = self.as_hinted(value, wanted);
                }
                self.frame.returned = self.program.union(&[self.frame.returned, value.ty]);
            }
        }
        let (span, mut steps) = (value.span, Vec::new());
        match self.frame.cache.clone() {
            Some(Cache::Table { table, key }) => {
                value = self.hold(value, &mut steps);
                steps.push(self.method(table, "store", vec![key, value.clone()], span));
            }
            Some(Cache::Field(object, field)) => {
                value = self.hold(value, &mut steps);
                self.observe_field(field, &value);
                let stored = self.program.field_type(field);
                let stored = self.coerce(value.clone(), stored);
                steps.push(self.store_field(object, field, stored, span));
            }
            None => {}
        }
        self.take_flow();
        value.after(steps).then_apply(Op::Return, Ty::NEVER)
    }

    /// Returns the remembered result of a `@cache` function, if there is one.
    fn cache_lookup(&mut self, def: DefId, params: &[LocalId], steps: &mut Vec<Expr>, span: Span) -> Expr {
        let receiver = self.frame.receiver.filter(|_| !self.decls.defs[def].is_nested);
        if let (DefKind::Getter, Some(receiver)) = (self.decls.defs[def].kind, receiver) {
            let object = self.read_local(receiver, span);
            let Some(field) = self.find_field(object.ty, &format!("cached {}", self.decls.defs[def].name))
            else {
                return Expr::error(span);
            };
            let remembered = object.clone().then_apply(Op::Field(field), self.program.field_type(field));
            self.frame.cache = Some(Cache::Field(object.clone(), field));
            self.frame.returned = remembered.ty;
            return Expr::when(
                object.then_apply(Op::FieldIsSet(field), Ty::BOOL),
                remembered.then_apply(Op::Return, Ty::NEVER),
            );
        }
        let values = receiver
            .into_iter()
            .chain(params.iter().copied())
            .map(|param| self.read_local(param, span))
            .collect();
        let spelling = self.frame.spelling.map(|local| Expr::new(Kind::Local(local), Ty::INT, span));
        let key = self.cache_key(def, values, spelling, span);
        let key = self.hold(key, steps);
        let inferred = self.frame.instance.filter(|_| self.frame.result.is_none());
        let inferred = inferred.and_then(|own| self.program.inferred_result(own).ok());
        let result = self.frame.result.or(inferred).unwrap_or(Ty::ERROR);
        let table = match self.frame.captured_cache {
            Some(captured) => Expr::new(Kind::Local(captured), self.frame.locals[captured].ty, span),
            None => self.global_cache(def, span),
        };
        let table = self.hold(table, steps);
        let known = self.method(table.clone(), "has", vec![key.clone()], span);
        let remembered = self.method(table.clone(), "fetch", vec![key.clone()], span);
        let remembered = if result.is_void() && result != Ty::ERROR {
            Expr::apply(Op::Unreachable, [], Ty::NEVER, span)
        } else if remembered.ty == Ty::OBJECT {
            self.narrow_checked(remembered, result)
        } else {
            self.coerce(remembered, result)
        };
        self.frame.cache = Some(Cache::Table { table, key });
        Expr::when(known, remembered.then_apply(Op::Return, Ty::NEVER))
    }

    fn record_init(&mut self, params: &[LocalId], span: Span) -> Expr {
        let (Some(receiver), Some((class, owner))) = (self.frame.receiver, self.scope().owner) else {
            return Expr::error(span);
        };
        let record = self.read_local(receiver, span);
        let (mut steps, mut passed) = (Vec::new(), Vec::new());
        for (declarer, declared) in self.decls.listed_fields(class) {
            let Some(field) = self.find_field(owner, &declared.name) else { continue };
            let ty = self.program.field_type(field);
            let given = params.iter().find(|&&param| self.frame.locals[param].name == declared.name);
            let value = match (given, self.decls.field_default(declarer, &declared)) {
                (Some(&param), _) => self.read_local(param, span),
                (None, Some(default)) => self.default_argument(&default, ty, span),
                (None, None) => continue,
            };
            if self.program.field_annotation(field).is_some() {
                self.observe_field(field, &value);
            }
            let ty = self.program.field_type(field);
            let value = self.coerce(value, ty);
            if declared.is_init_only {
                passed.push(value);
            } else if !self.decls.classes[class].is_frozen
                && let Some(store) = self.intercepted_change(&record, (&declared.name, span), Some(&value))
            {
                steps.push(store);
            } else {
                steps.push(self.store_field(record.clone(), field, value, span));
            }
        }
        if self.has_member(owner, "__post_init__") {
            steps.push(self.method(record, "__post_init__", passed, span));
        }
        self.return_value(Expr::none(span)).after(steps)
    }
}
