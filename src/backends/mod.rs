//! Backends turn IR into source text for a native compiler. They know no Python and touch no file.

mod c;

use indexmap::IndexMap;

use crate::ir::Program;

/// The source of one object file.
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: String,
    pub text: String,
}

pub trait Backend {
    fn name(&self) -> &str;
    /// Without the dot.
    fn source_extension(&self) -> &str;
    fn emit(&self, program: &Program) -> Vec<Unit>;
}

/// Backends by name. The last one registered under a name wins.
#[derive(Default)]
pub struct Registry(IndexMap<String, Box<dyn Backend>>);

impl Registry {
    pub fn built_in() -> Self {
        let mut registry = Self::default();
        registry.register(Box::new(c::CBackend));
        registry
    }

    pub fn register(&mut self, backend: Box<dyn Backend>) {
        self.0.insert(backend.name().to_owned(), backend);
    }

    pub fn get(&self, name: &str) -> Option<&dyn Backend> {
        self.0.get(name).map(Box::as_ref)
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }
}
