//! What lowering must know to give objects their lifetimes.

use super::reach::Reach;
use crate::options::Artifact;
use crate::typeck::Checker;
use crate::typeck::hooks::Hook;
use crate::typeck::tree::{Collection, Finalizers, Python};
use crate::typeck::types::Ty;

impl Checker<'_> {
    pub fn has_finalizer(&mut self, class: Ty) -> bool {
        self.find_member(class, "__del__").is_some()
    }

    /// Whether an instance may have to wait for the program's code to run: see `_builtins/finalizers.py`.
    pub(super) fn can_wait(&mut self, class: Ty) -> bool {
        self.has_finalizer(class) || self.as_library(|this| this.find_member(class, "_notify").is_some())
    }

    pub(super) fn finalizers(&mut self) -> Finalizers {
        Finalizers {
            run_waiting: self.hook_instance(Hook::RunWaitingFinalizers),
            run_exit_tasks: self.hook_instance(Hook::RunExitTasks),
            waiting: self.hook_type(Hook::Waiting, &[]),
        }
    }

    pub(super) fn collection(&mut self, class: Ty) -> Option<Collection> {
        let kinds = [(Hook::Tuple, Collection::Tuple), (Hook::List, Collection::List)];
        let ancestry = self.ancestry(class);
        kinds
            .into_iter()
            .find(|&(hook, _)| ancestry.iter().any(|&base| self.is_hook(base, hook)))
            .map(|found| found.1)
    }

    /// Under CPython, our collector cannot see what Python's objects hold.
    pub(super) fn python_objects(&mut self, reach: &Reach) -> Option<Python> {
        reach.uses_python_objects.then(|| Python {
            any: self.hook_type(Hook::Any, &[]),
            proxy: (self.artifact != Artifact::Extension).then(|| self.hook_type(Hook::Proxy, &[])),
            has_extensions: !self.used_extensions(reach).is_empty(),
        })
    }
}
