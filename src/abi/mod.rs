//! A library's outer surface, as text: the C wrappers, header and manifest, and an extension module's
//! tables and stub. All of it is C or data, whichever backend compiles the functions behind it.

mod c_text;
mod extension;
mod harness;
mod header;
mod manifest;
mod needs;
mod stub;
mod stubs;
mod wrappers;

use rustc_hash::FxHashMap;

use crate::diagnostics::{Code, Diagnostic};
use crate::ir::{FuncId, Program};
use crate::tree::interface::{Callable, Export, Interface};
use crate::tree::types::InstanceId;
use needs::Needs;

pub use c_text::string;
pub use harness::Function;
pub use stubs::Stubs;

/// A function of the IR that C calls.
struct Entry {
    symbol: String,
    needs: Needs,
    /// Known once the program is optimised.
    is_pure: bool,
}

pub struct Abi {
    interface: Interface,
    entries: FxHashMap<InstanceId, Entry>,
    /// Of the functions that Python can call through a proxy, such as a generator's turn.
    proxy_needs: Needs,
    /// The firmware starts the library.
    is_bare: bool,
}

impl Abi {
    /// `program` is as lowering left it, when each call is still there to be seen.
    pub fn new(interface: Interface, program: &Program, functions: &FxHashMap<InstanceId, FuncId>) -> Self {
        let all_needs = needs::of_functions(program, interface.holds_python);
        let is_for_python =
            |instance| interface.callables.iter().any(|callable| callable.python_adapter == Some(instance));
        let entry = |instance| {
            let id = functions[&instance];
            let needs =
                if is_for_python(instance) { needs::of_work(id, program, &all_needs) } else { all_needs[id] };
            (instance, Entry { symbol: program.functions[id].symbol.clone(), needs, is_pure: false })
        };
        Self {
            entries: interface.entry_points().map(entry).collect(),
            proxy_needs: needs::of_callbacks(program, &all_needs),
            interface,
            is_bare: program.machine.is_bare,
        }
    }

    pub fn note_optimised(&mut self, program: &Program) {
        if !self.entries.is_empty() {
            let pure = needs::pure_functions(program);
            self.entries.values_mut().for_each(|entry| entry.is_pure = pure.contains(entry.symbol.as_str()));
        }
    }

    pub fn is_empty(&self) -> bool {
        let Interface { exports, classes, constants, .. } = &self.interface;
        exports.is_empty() && classes.is_empty() && constants.is_empty()
    }

    /// The exports that C can call.
    fn c_exports(&self) -> impl Iterator<Item = (&Export, &Callable)> {
        let all =
            self.interface.exports.iter().map(|export| (export, &self.interface.callables[export.callable]));
        all.filter(|(_, callable)| callable.c_adapter.is_some())
    }

    fn c_callables(&self) -> impl Iterator<Item = &Callable> {
        self.interface.callables.iter().filter(|callable| callable.c_adapter.is_some())
    }

    /// What keeps an export from being called from C.
    pub fn c_errors(&self) -> Vec<Diagnostic> {
        let refusal = |callable: &Callable| {
            let mut types = callable.params.iter().map(|param| &param.ty).chain(&callable.result);
            let shown = &types.find(|ty| ty.form.is_none())?.shown;
            let message = format!("`{}` cannot be exported: `{shown}` has no C form", callable.name);
            Some(Diagnostic::new(Code::NoCForm, callable.span, message).with_hint(
                "make the function private or leave it out of `__all__`, or build with `--ext-module`",
            ))
        };
        self.interface.callables.iter().filter_map(refusal).collect()
    }

    fn start_symbol(&self, name: &str) -> Option<String> {
        self.is_bare.then(|| c_text::service_symbol(name, "start"))
    }

    /// Every symbol that the artifact called `name` gives to C.
    pub fn symbols(&self, name: &str) -> Vec<String> {
        let wrappers = self.c_exports().map(|(export, _)| c_text::export_symbol(export));
        let kernels = self.c_callables().map(c_text::kernel_symbol);
        let loops = self.c_callables().filter(|callable| callable.ufunc.is_some()).map(c_text::loop_symbol);
        let services = c_text::SERVICES.iter().map(|service| c_text::service_symbol(name, service));
        wrappers.chain(kernels).chain(loops).chain(services).chain(self.start_symbol(name)).collect()
    }
}
