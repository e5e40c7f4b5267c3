//! The types of nested functions and generator expressions. Each is a template: its body is an instance for each set
//! of arguments that it is called with.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use ruff_python_ast as ast;

use super::Program;
use super::facts::{Fact, SharedId};
use crate::ids::Table;
use crate::options::Numerics;
use crate::tree::types::{ClosureId, DefId, Name, Ty, Type};
use crate::tree::{ClosureLayout, Local};
use crate::typeck::declare::Scope;

/// A piece of nested code, with the types of what it captures.
#[derive(PartialEq, Eq, Hash)]
pub struct Closure<'a> {
    pub code: Nested<'a>,
    pub scope: Scope,
    /// Those of the function that makes it.
    pub numerics: Numerics,
    /// In the order of the closure's fields. Those that are no variables have no name.
    pub captures: Vec<(Name, Captured)>,
    /// The capture that `super()` means.
    pub receiver: Option<Name>,
}

impl Closure<'_> {
    pub fn def(&self) -> Option<DefId> {
        match self.code {
            Nested::Def { def, .. } => Some(def),
            Nested::Generator { .. } => None,
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub enum Nested<'a> {
    Def {
        def: DefId,
        /// Its name means the closure itself, and not a variable.
        names_itself: bool,
    },
    Generator {
        node: GeneratorNode<'a>,
        /// What its first loop runs through, which is its parameter.
        iterator: Captured,
        item_hint: Option<Ty>,
        /// It runs to its end, or is dropped, before any more of its maker does.
        is_consumed: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Captured {
    Value(Ty),
    /// Its type is a fact, since it may come to include the closure's own.
    Shared(SharedId),
    /// A copy, whose type is a fact for the same reason.
    Widened(SharedId),
}

/// Compared by where it is.
#[derive(Clone, Copy)]
pub struct GeneratorNode<'a>(pub &'a ast::ExprGenerator);

impl PartialEq for GeneratorNode<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for GeneratorNode<'_> {}

impl Hash for GeneratorNode<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.range.hash(state);
    }
}

impl<'a> Program<'a> {
    pub fn add_closure(&mut self, closure: Closure<'a>) -> ClosureId {
        ClosureId(self.closures.insert_full(Rc::new(closure)).0 as u32)
    }

    pub fn closure(&self, id: ClosureId) -> &Rc<Closure<'a>> {
        &self.closures[id.0 as usize]
    }

    /// Of two that one statement has made, the one whose captured containers have since been filled in.
    pub(super) fn later_closure(&mut self, first: ClosureId, second: ClosureId) -> Option<ClosureId> {
        let mut pairs = [(first, second), (second, first)].into_iter();
        let found = pairs.find(|&(earlier, later)| {
            let (earlier, later) = (self.closure(earlier).clone(), self.closure(later).clone());
            (&earlier.code, &earlier.scope, earlier.captures.len())
                == (&later.code, &later.scope, later.captures.len())
                && earlier.captures.iter().zip(&later.captures).all(|pair| match (pair.0.1, pair.1.1) {
                    (Captured::Value(old), Captured::Value(new)) => self.gives_way_to(old, new),
                    (old, new) => old == new,
                })
        });
        found.map(|(_, later)| later)
    }

    pub fn holds_closure_of(&self, ty: Ty, def: DefId) -> bool {
        let holds = |part: &Type| {
            let Type::Closure(id) = *part else { return false };
            let mut captures = self.closure(id).captures.iter();
            self.closure(id).def() == Some(def)
                || captures
                    .any(|(_, how)| matches!(*how, Captured::Value(ty) if self.holds_closure_of(ty, def)))
        };
        self.types.mentions(ty, holds)
    }

    /// `Callable[..., Auto]`, for a `partial` or the like that holds another, and so may be one of an endless series.
    pub fn boxed_callable(&mut self, ty: Ty) -> Option<Ty> {
        let holds_its_like = |member: Ty| {
            let class = self.types.class_of(member).filter(|_| self.unwrapped(member) == member);
            class.is_some_and(|class| {
                let is_like = |part: &Type| matches!(*part, Type::Class(other, _) if other == class);
                self.decls.classes[class].members.contains_key("__call__")
                    && self.decls.is_library(self.decls.classes[class].module)
                    && self.types.parts(member).into_iter().any(|part| self.types.mentions(part, is_like))
            })
        };
        self.types.members(ty).into_iter().any(holds_its_like).then(|| {
            let result = self.auto();
            let any_function = self.open_callable(Vec::new(), result);
            self.types.intern(any_function)
        })
    }

    pub fn captured_type(&mut self, how: Captured) -> Ty {
        match how {
            Captured::Value(ty) => ty,
            Captured::Shared(id) | Captured::Widened(id) => {
                self.facts.read(Fact::Shared(id)).unwrap_or(Ty::ERROR)
            }
        }
    }

    pub fn closure_layouts(&mut self) -> Table<ClosureId, ClosureLayout> {
        let mut layouts = Table::default();
        for (id, closure) in (0..).map(ClosureId).zip(self.closures.clone()) {
            let field = |&(ref name, how): &(Name, Captured)| Local {
                name: name.clone(),
                ty: self.captured_type(how),
                in_cell: matches!(how, Captured::Shared(_)),
                tracked: false,
                global: None,
            };
            let (captures, ty) =
                (closure.captures.iter().map(field).collect(), self.types.intern(Type::Closure(id)));
            layouts.push(ClosureLayout { captures, attributes: self.table_type(ty) });
        }
        layouts
    }
}
