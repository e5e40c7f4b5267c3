//! Which fields a constructor sets before anything else can see the object. Any other field gets a flag,
//! so that reading it too early is an `AttributeError`.

use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use super::classes::{Flavor, Member};
use super::declarer::Declarer;
use crate::syntax::walk_all;
use crate::tree::types::{ClassId, Name};

#[derive(Clone, Default)]
struct Progress {
    assigned: FxHashSet<Name>,
    /// Other code may have seen the object, or the constructor may have returned.
    is_over: bool,
}

impl<'a> Declarer<'a> {
    /// `calls_new`: the program may make objects without their `__init__`.
    pub(super) fn track_uncertain_fields(&mut self, id: ClassId, calls_new: bool) {
        let mut progress = Progress::default();
        match self.decls.classes[id].flavor {
            Flavor::Protocol => return,
            Flavor::Enum => progress.assigned.extend(["name", "value"].map(Name::from)),
            _ => _ = progress.assigned.insert(super::BASE_VALUE.into()),
        }
        // A finalizer also sees an object whose constructor has raised.
        let has_finalizer =
            self.decls.lineage(id).any(|class| self.decls.classes[class].members.contains_key("__del__"));
        if !has_finalizer && (!calls_new || self.decls.classes[id].flavor == Flavor::NamedTuple) {
            self.follow_method(id, None, "__init__", &mut progress);
        }
        for class in self
            .decls
            .lineage(id)
            .filter(|&class| !self.decls.is_library(self.decls.classes[class].module))
            .collect::<Vec<_>>()
        {
            for field in &mut self.decls.classes[class].fields {
                field.tracked |= !progress.assigned.contains(&field.name);
            }
        }
    }

    /// Follows the method that an instance of `made` has, or the next one `after` a class's.
    fn follow_method(&self, made: ClassId, after: Option<ClassId>, name: &str, progress: &mut Progress) {
        let mut lineage = self.decls.lineage(made);
        after.and_then(|after| lineage.find(|&class| class == after));
        let found = lineage.find_map(|class| Some((class, *self.decls.classes[class].members.get(name)?)));
        let Some((class, Member::Method(def))) =
            found.filter(|(class, _)| !self.decls.is_library(self.decls.classes[*class].module))
        else {
            return;
        };
        match self.decls.defs[self.decls.defs[def].overloads[0]].node {
            Some(node) => {
                let this = node.parameters.iter().next().map_or("", |param| param.name().as_str());
                self.follow(made, class, this, &node.body, progress);
            }
            None => {
                let fields = self.decls.listed_fields(class).into_iter().map(|(_, field)| field);
                let set = fields
                    .filter(|field| !field.is_init_only)
                    .filter(|field| field.is_used_for("init") || field.default.or(field.factory()).is_some());
                progress.assigned.extend(set.map(|field| field.name));
                self.follow_method(made, None, "__post_init__", progress);
            }
        }
    }

    fn follow(&self, made: ClassId, class: ClassId, this: &str, body: &'a [Stmt], progress: &mut Progress) {
        for statement in body {
            if progress.is_over {
                return;
            }
            let parent_call = parent_call(statement);
            progress.is_over = self.exposes(made, this, statement, progress, parent_call.is_some());
            match statement {
                _ if progress.is_over => {}
                Stmt::Assign(_) | Stmt::AnnAssign(ast::StmtAnnAssign { value: Some(_), .. }) => {
                    let stores =
                        self.decls.scopes[self.decls.classes[class].module].attributes_in(statement.range());
                    let own = stores.filter(|store| store.is_to(this));
                    progress.assigned.extend(own.map(|store| Name::from(store.target.attr.as_str())));
                }
                _ => {
                    if let Some(method) = parent_call {
                        self.follow_method(made, Some(class), method, progress);
                    }
                }
            }
        }
    }

    /// Whether a statement may return, or uses the object for more than plain fields.
    fn exposes(
        &self,
        made: ClassId,
        this: &str,
        statement: &'a Stmt,
        progress: &Progress,
        calls_parent: bool,
    ) -> bool {
        let (mut returns, mut uses, mut parent_uses) = (false, false, 0);
        let is_this = |expr: &ast::Expr| expr.as_name_expr().is_some_and(|name| name.id == this);
        let is_property = |name: &str| {
            self.decls.lineage(made).any(|class| {
                matches!(self.decls.classes[class].members.get(name), Some(Member::Property(..)))
            })
        };
        let look = |expr: &'a ast::Expr| match expr {
            ast::Expr::Attribute(field) if is_this(&field.value) => {
                let name = field.attr.as_str();
                uses |= is_property(name) || !field.ctx.is_store() && !progress.assigned.contains(name);
                false
            }
            _ => {
                uses |= is_this(expr);
                parent_uses += usize::from(expr.as_name_expr().is_some_and(|name| name.id == "super"));
                true
            }
        };
        walk_all(
            std::slice::from_ref(statement),
            |inner| returns |= inner.is_return_stmt() || is_augmented_field(inner, this, progress),
            look,
        );
        returns || uses || parent_uses > usize::from(calls_parent)
    }
}

/// `self.name += ...` reads the field although its target is only marked as stored.
fn is_augmented_field(statement: &Stmt, this: &str, progress: &Progress) -> bool {
    let target = statement.as_aug_assign_stmt().and_then(|assign| assign.target.as_attribute_expr());
    target.is_some_and(|field| {
        field.value.as_name_expr().is_some_and(|name| name.id == this)
            && !progress.assigned.contains(field.attr.as_str())
    })
}

/// The name in a statement `super().__init__(...)` or `super().__post_init__()`.
fn parent_call(statement: &Stmt) -> Option<&str> {
    let method = statement.as_expr_stmt()?.value.as_call_expr()?.func.as_attribute_expr()?;
    let is_parent = method.value.as_call_expr()?.func.as_name_expr()?.id == "super";
    (is_parent && matches!(method.attr.as_str(), "__init__" | "__post_init__"))
        .then_some(method.attr.as_str())
}
