//! What a `class` statement does when it runs.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use super::rebound::Rebound;
use super::{Argument, Body, Callee};
use crate::diagnostics::{Code, Span};
use crate::resolve::NAME_KEYWORD;
use crate::tree::types::{ClassId, Ty, Type};
use crate::tree::{Expr, GlobalId, Kind, Op};
use crate::typeck::declare::{Flavor, Global, GlobalSource, Hook, Member, Scope, Symbol};
use crate::typeck::program::{Fact, Found};
use crate::typeck::report::Report;

impl<'a> Body<'_, 'a> {
    /// One that stands in a function or a block.
    pub(super) fn class_statement(&mut self, node: &'a ast::StmtClassDef) -> Expr {
        let span = self.span(node);
        let Some(&class) = self.decls.class_statements.get(&span) else { return Expr::error(span) };
        let symbol = if self.decls.classes[class].is_broken { Symbol::Broken } else { Symbol::Class(class) };
        let (run, value) = (self.run_class(class, span), self.symbol_value(&symbol, span));
        self.assign_name(&node.name, value, span).after(vec![run])
    }

    pub(super) fn run_class(&mut self, class: ClassId, span: Span) -> Expr {
        let (declared, mut steps) = (&self.decls.classes[class], Vec::new());
        if declared.is_broken {
            return Expr::none(span);
        }
        for &global in &declared.captures {
            let value = self.name(&self.decls.globals[global].name, span);
            steps.push(self.store_rebound(Rebound::Global(global), value).0);
        }
        let define = |this: &mut Self| {
            let mut steps = Vec::new();
            let keywords = this.class_keywords(class, &mut steps);
            let scope = Scope { class_body: Some(class), ..Scope::of(declared.module) };
            this.in_scope(scope, false, |this| this.run_class_body(class, &mut steps));
            steps.extend(this.announce_subclass(class, keywords));
            Expr::statements(steps, span)
        };
        steps.push(match declared.decorated {
            Some(global) => self.decorate_class(class, global, define),
            None => define(self),
        });
        let Some(has_run) = declared.has_run.filter(|_| self.scope().class_body.is_none()) else {
            return Expr::statements(steps, span);
        };
        // CPython would make another class, and here there is only the one.
        let is_assigned =
            |member: &Member| matches!(*member, Member::Value(it) if self.decls.globals[it].is_rebound);
        let is_plain = declared.captures.is_empty()
            && (declared.flavor == Flavor::Enum || steps.iter().all(stores_only_constants));
        let may_be_told = self.program.facts.read(Fact::Outlives(class)).is_some();
        let again = if is_plain && !may_be_told && !declared.members.values().any(is_assigned) {
            Expr::none(span)
        } else {
            let name = self.text(&declared.name, span);
            self.call_hook(Hook::RaiseDefinedAgain, vec![name], span)
        };
        self.program.facts.set(Fact::Global(has_run), Ty::BOOL);
        steps.push(Expr::bool(true, span).then_apply(Op::SetGlobal(has_run), Ty::NONE));
        Expr::choose(
            Expr::new(Kind::Global(has_run), Ty::BOOL, span),
            again,
            Expr::statements(steps, span),
            Ty::NONE,
        )
    }

    /// The list that `__subclasses__` copies.
    fn subclass_list(&mut self, class: ClassId, span: Span) -> Option<Expr> {
        let declared = &self.decls.classes[class];
        let mut family = self.decls.descendants(class).into_iter().chain([class]);
        let global =
            declared.subclass_list.filter(|_| family.all(|it| self.decls.classes[it].params.is_empty()))?;
        let instance = self.program.class_type(class, &[]);
        let item = self.program.types.intern(Type::SubclassOf(instance));
        let list = self.program.hook_type(Hook::List, &[item]);
        self.program.facts.set(Fact::Global(global), list);
        Some(Expr::new(Kind::Global(global), list, span))
    }

    fn register_subclass(&mut self, class: ClassId, steps: &mut Vec<Expr>) {
        let span = self.decls.class_span(class);
        if let Some(Expr { kind: Kind::Global(global), ty, .. }) = self.subclass_list(class, span) {
            steps.push(self.construct(ty, Vec::new(), span).then_apply(Op::SetGlobal(global), Ty::NONE));
        }
        for &(base, _) in &self.decls.classes[class].bases {
            if let Some(Expr { kind: Kind::Global(global), .. }) = self.subclass_list(base, span) {
                let (list, own) =
                    (self.defined_list(base, global, span), self.symbol_value(&Symbol::Class(class), span));
                steps.push(self.method(list, "append", vec![own], span));
            }
        }
    }

    /// A class can be named before its statement has run.
    fn defined_list(&mut self, class: ClassId, global: GlobalId, span: Span) -> Expr {
        let name = self.text(&self.decls.classes[class].name, span);
        let check = Expr::when(
            super::globals::is_set(global, span).negated(),
            self.call_hook(Hook::RaiseUnboundGlobal, vec![name], span),
        );
        Expr::new(Kind::Global(global), self.program.global_type(global), span).after(vec![check])
    }

    /// `Class.__subclasses__()`, as a list of the type that is wanted.
    pub(super) fn subclasses_of(&mut self, class: Ty, hint: Option<Ty>, span: Span) -> Option<Expr> {
        let class = self.program.types.class_of(class)?;
        let Expr { kind: Kind::Global(global), ty, .. } = self.subclass_list(class, span)? else {
            return None;
        };
        let list = self.defined_list(class, global, span);
        let wanted = hint.filter(|&hint| {
            self.program.is_hook(hint, Hook::List) && !self.program.types.is_incomplete(hint)
        });
        Some(self.construct(wanted.unwrap_or(ty), vec![list], span))
    }

    fn class_keywords(&mut self, class: ClassId, steps: &mut Vec<Expr>) -> Vec<Argument<'a>> {
        let is_typed_dict = self.decls.classes[class].flavor == Flavor::TypedDict;
        let mut args = Vec::new();
        for keyword in self.decls.classes[class].node.keywords() {
            match keyword.arg.as_deref() {
                Some("metaclass" | NAME_KEYWORD) => {}
                Some("total") if is_typed_dict => {}
                Some(name) => {
                    let value = self.expr(&keyword.value, None);
                    args.push(Argument { name: Some(name.into()), ..self.hold(value, steps).into() });
                }
                None => steps.push(self.unsupported(self.span(keyword), "`**` among a class's bases")),
            }
        }
        args
    }

    fn announce_subclass(&mut self, class: ClassId, args: Vec<Argument<'a>>) -> Option<Expr> {
        let (declared, span) = (&self.decls.classes[class], self.decls.class_span(class));
        let mut inherited = self.decls.lineage(class).flat_map(|it| self.decls.with_mixins(it)).skip(1);
        if !inherited.any(|base| self.decls.classes[base].members.contains_key("__init_subclass__")) {
            let message = format!("no base of `{}` has an `__init_subclass__` to take this", declared.name);
            return Some(self.error(Code::BadArguments, args.first()?.value.span, message));
        }
        let ty = self.program.class_type(class, &vec![Ty::EMPTY; declared.params.len()]);
        let Found { member: Member::Method(def), .. } =
            self.program.find_inherited(self.side(), ty, class, "__init_subclass__")?
        else {
            return None;
        };
        Some(self.call_def(Callee::new(def, Some(ty)), args, None, span))
    }

    /// A class attribute that is its base's until it is assigned.
    pub(super) fn inherited_value(&mut self, global: GlobalId, ty: Ty, span: Span) -> Expr {
        let mut chain = self.decls.fallbacks(global);
        let last = chain.pop().map_or(Expr::error(span), |last| self.global_value(last, span));
        let own = |rest, &it: &GlobalId| {
            Expr::choose(super::globals::is_set(it, span), Expr::new(Kind::Global(it), ty, span), rest, ty)
        };
        [global].iter().chain(&chain).rev().fold(self.coerce(last, ty), own)
    }

    fn run_class_body(&mut self, class: ClassId, steps: &mut Vec<Expr>) {
        let owner = self.program.open_type(class);
        let members = self.decls.classes[class].members.clone();
        let values: Vec<_> = members
            .values()
            .filter_map(|member| if let Member::Value(global) = *member { Some(global) } else { None })
            .filter(|&global| self.decls.globals[global].source != GlobalSource::Lazy)
            .collect();
        let written = values.iter().filter(|&&global| self.decls.globals[global].value.is_some());
        self.frame.unfinished.extend(written.map(|&global| (global, None)));
        let mut code = self.decls.classes[class].code.iter().copied().peekable();
        if self.decls.classes[class].flavor == Flavor::Enum {
            self.define_enum(class, owner, steps);
        } else {
            for global in values {
                let place = match self.decls.globals[global] {
                    Global { source: GlobalSource::Class(inner), .. } => {
                        self.decls.classes[inner].node.start()
                    }
                    Global { value, .. } => value.map(Ranged::start).unwrap_or_default(),
                };
                while let Some(statement) = code.next_if(|statement| statement.start() < place) {
                    steps.push(self.block(std::slice::from_ref(statement)));
                }
                if let GlobalSource::Class(inner) = self.program.global(global).source {
                    steps.push(self.run_class(inner, self.decls.class_span(inner)));
                }
                let Some(source) = self.program.global(global).value else { continue };
                let inherited = self
                    .inherited_value_type(owner, &self.program.global(global).name.clone())
                    .filter(|_| self.program.global(global).annotation.is_none());
                let wanted = self.program.facts.read(Fact::Wanted(global));
                let inherited = inherited.or(wanted.filter(|_| !self.program.has_declared_type(global)));
                let is_open =
                    self.program.global(global).is_rebound && !self.program.has_declared_type(global);
                let hint =
                    inherited.or_else(|| is_open.then(|| self.rebound_type(Rebound::Global(global)))?);
                let value = if hint.is_some() && self.program.global(global).position.is_none() {
                    self.expr(source, hint)
                } else {
                    self.initial_value(global, source)
                };
                let value = self.prefer_kept(value, inherited);
                let is_final = self
                    .program
                    .global(global)
                    .annotation
                    .is_some_and(|annotation| self.decls.is_final(self.scope().module, annotation));
                self.frame.unfinished.remove(&global);
                if let Some(variable) = self.rebound_global(global) {
                    steps.push(self.store_rebound(variable, value).0);
                } else if !(is_final && self.note_constant(global, &value)) {
                    steps.push(self.store_global(global, value));
                }
            }
        }
        steps.extend(code.map(|statement| self.block(std::slice::from_ref(statement))));
        self.register_subclass(class, steps);
        for (_, field) in
            self.decls.listed_fields(class).into_iter().filter(|(declarer, _)| *declarer == class)
        {
            let annotation =
                self.find_field(owner, &field.name).map(|found| self.program.declaration_of(found));
            if let Some(default) = field
                .default
                .filter(|default| default.is_list_expr() || default.is_dict_expr() || default.is_set_expr())
                && self.decls.classes[class].flavor == Flavor::Dataclass
            {
                let message = format!("the field `{}` cannot have a mutable default", field.name);
                self.error_with_hint(
                    Code::BadDefinition,
                    self.span(default),
                    message,
                    Some("use `field(default_factory=...)`"),
                );
            }
            steps.extend(
                self.decls
                    .field_default(class, &field)
                    .and_then(|default| self.store_default(&default, annotation?)),
            );
        }
        for def in self
            .decls
            .methods(class)
            .into_iter()
            .filter(|&def| self.decls.defs[def].node.is_some())
            .collect::<Vec<_>>()
        {
            self.store_defaults(def, Some(owner), steps);
        }
        self.wrap_methods(class, owner, steps);
        self.name_descriptors(class, owner, steps);
    }

    /// The type that a base declares for an attribute that a subclass sets again.
    fn inherited_value_type(&mut self, owner: Ty, name: &str) -> Option<Ty> {
        let base = self.program.bases_of(owner).into_iter().find(|&base| self.has_member(base, name))?;
        let is_declared = match self.find_member(base, name)?.member {
            Member::Value(global) => self.program.global(global).annotation.is_some(),
            Member::Field(_) => self
                .find_field(base, name)
                .is_some_and(|field| self.program.field_decl(field).annotation.is_some()),
            _ => false,
        };
        is_declared
            .then(|| self.program.described_attribute(self.side(), base, name))?
            .filter(|&ty| !self.program.types.is_open(ty))
    }
}

fn stores_only_constants(step: &Expr) -> bool {
    !step.contains(|part| match &part.kind {
        Kind::Apply(op, _) => !matches!(op, Op::SetGlobal(_) | Op::Convert | Op::Tuple),
        Kind::Block(_) => false,
        _ => !part.is_literal(),
    })
}
