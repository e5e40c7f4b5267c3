//! Backends by name.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Backend, c, llvm, plugin, qbe};

/// The last backend that is registered under a name wins.
#[derive(Clone, Default)]
pub struct Registry(IndexMap<String, Arc<dyn Backend>>);

impl Registry {
    pub fn built_in() -> Self {
        let mut registry = Self::default();
        registry.register(c::CBackend);
        registry.register(llvm::LlvmBackend);
        registry.register(qbe::QbeBackend);
        registry
    }

    /// The built-in C backend, whatever has taken its name.
    pub(crate) fn c() -> Arc<dyn Backend> {
        Arc::new(c::CBackend)
    }

    pub fn register(&mut self, backend: impl Backend + 'static) {
        self.0.insert(backend.name().to_owned(), Arc::new(backend));
    }

    /// Registers each `postc-backend-NAME` on `PATH` and each of Python's `postc.backends` entry points, or
    /// only those with these names. Returns a warning for each one that is skipped.
    pub fn discover(&mut self, names: Option<&[String]>) -> Vec<String> {
        let mut warnings = Vec::new();
        for found in plugin::discover(names, |name| self.0.contains_key(name)) {
            match found {
                Ok(plugin) => self.register(plugin),
                Err(warning) => warnings.push(warning),
            }
        }
        warnings
    }

    pub fn get(&self, name: &str) -> Option<Arc<dyn Backend>> {
        self.0.get(name).cloned()
    }

    /// In order of first registration.
    pub fn all(&self) -> impl Iterator<Item = &Arc<dyn Backend>> {
        self.0.values()
    }
}
