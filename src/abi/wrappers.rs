//! The `pp_` functions and ufunc loops. Each lays its arguments out in slots and calls an adapter.

use std::fmt::Write;

use super::{Abi, c_text};
use crate::tree::interface::{Callable, DType, Form, Loop, Ufunc};
use crate::tree::types::InstanceId;

/// The statements that put the C value `place` in the slots from `at`, and that fetch it back.
fn transfers(form: &Form, place: &str, at: usize) -> (String, String) {
    let slot = |offset: usize, member: &str| format!("slots[{}].{member}", at + offset);
    let plain = |slot: String, place: &str, ty: &str| {
        (format!("    {slot} = {place};\n"), format!("    {place} = ({ty}){slot};\n"))
    };
    let pointer = |place: &str, ty: &str| {
        (
            format!("    {} = (uintptr_t){place};\n", slot(0, "u")),
            format!("    {place} = ({ty})(uintptr_t){};\n", slot(0, "u")),
        )
    };
    let ty = c_text::value_type(form);
    let parts = match form {
        Form::Scalar(DType::Complex(bits)) => {
            let part = c_text::scalar_type(DType::Float(bits / 2));
            vec![
                plain(slot(0, "f"), &format!("__real__ {place}"), &part),
                plain(slot(1, "f"), &format!("__imag__ {place}"), &part),
            ]
        }
        Form::Scalar(DType::Float(32 | 64)) => vec![plain(slot(0, "f"), place, &ty)],
        Form::Scalar(DType::Int(int)) if int.signed => vec![plain(slot(0, "i"), place, &ty)],
        Form::Scalar(_) => vec![plain(slot(0, "u"), place, &ty)],
        Form::Str | Form::Array(_) => vec![pointer(place, &ty)],
        Form::Bytes => {
            vec![
                pointer(&format!("{place}.data"), "const uint8_t *"),
                plain(slot(1, "i"), &format!("{place}.size"), "int64_t"),
            ]
        }
        Form::Record(record) => {
            let identity = (format!("    {} = (uintptr_t)&{place};\n", slot(0, "u")), String::new());
            let mut parts = Vec::from_iter(record.has_identity.then_some(identity));
            let mut next = at + parts.len();
            for (name, field) in &record.fields {
                parts.push(transfers(field, &format!("{place}.{}", c_text::member_name(name)), next));
                next += field.slots();
            }
            parts
        }
    };
    parts.into_iter().unzip()
}

/// What a call that raised gives: what is least like an answer.
fn failure(result: Option<&Form>) -> String {
    match result {
        None => "return;".into(),
        Some(Form::Scalar(DType::Float(16))) => "return 0x7E00;".into(),
        Some(Form::Scalar(DType::Float(_) | DType::Complex(_))) => "return __builtin_nan(\"\");".into(),
        Some(form) => format!("return ({}){{0}};", c_text::value_type(form)),
    }
}

impl Abi {
    /// The C source of every symbol that the header of `name` declares.
    pub fn wrappers(&self, name: &str) -> String {
        let mut out = String::from("#include \"library.h\"\n\n");
        for instance in self.interface.entry_points() {
            let is_service = self.interface.services.iter().any(|&(_, service)| service == instance);
            let param = if is_service { "post_object *" } else { "uint64_t" };
            _ = writeln!(out, "void {}({param});", self.entries[&instance].symbol);
        }
        for (symbol, instance) in &self.interface.services {
            _ = writeln!(
                out,
                "void {symbol}(post_object *error) {{ {}(error); }}",
                self.entries[instance].symbol
            );
        }
        _ = write!(out, "\n#pragma GCC visibility push(default)\n{}", self.declarations(name));
        if let Some(start) = self.start_symbol(name) {
            let call = "post_library_start(heap, heap_size, write, stack_limit);";
            _ = writeln!(out, "void {start}({}) {{ {call} }}", c_text::START_PARAMETERS);
        }
        for service in c_text::SERVICES {
            let symbol = c_text::service_symbol(name, service);
            _ = match service {
                "free" => writeln!(out, "void {symbol}(const void *memory) {{ post_library_free(memory); }}"),
                _ => writeln!(out, "const char *{symbol}(void) {{ return post_library_{service}(); }}"),
            };
        }
        for (at, callable) in self.interface.callables.iter().enumerate() {
            let Some(adapter) = callable.c_adapter else { continue };
            let own = format!("post_export_{at}");
            out += &self.wrapper(&own, callable, adapter);
            // Through a static function, so that no symbol of another library can come between.
            let arguments: Vec<_> =
                (0..c_text::parameters(callable).len()).map(|at| format!("p{at}")).collect();
            let call = format!(
                "{}{own}({});",
                if callable.result.is_some() { "return " } else { "" },
                arguments.join(", ")
            );
            let exports = self.interface.exports.iter().filter(|export| export.callable == at);
            for symbol in exports.map(c_text::export_symbol).chain([c_text::kernel_symbol(callable)]) {
                _ = writeln!(
                    out,
                    "{} {{ {call} }}",
                    c_text::prototype(&symbol, callable, |at, _| format!("p{at}"))
                );
            }
            if let Some(ufunc) = &callable.ufunc {
                let prototype = c_text::loop_prototype(&c_text::loop_symbol(callable));
                out += &self.inner_loop(&prototype, ufunc, &ufunc.loops[ufunc.own_loop], "post_library_call");
            }
        }
        out + "#pragma GCC visibility pop\n"
    }

    fn wrapper(&self, symbol: &str, callable: &Callable, adapter: InstanceId) -> String {
        let (mut checks, mut stores, mut fetches, mut next) =
            (String::new(), String::new(), String::new(), 0);
        let (result, failure) = (c_text::result(callable), failure(c_text::result(callable)));
        let parameters = c_text::parameters(callable);
        for (at, (name, form)) in parameters.iter().enumerate().take(callable.params.len()) {
            let is_record = matches!(form, Form::Record(_));
            if is_record {
                let name = c_text::string(name.as_bytes());
                _ = writeln!(
                    checks,
                    "    if (p{at} == NULL) {{ post_library_refuse_null({name}); {failure} }}"
                );
            }
            let (store, fetch) =
                transfers(form, &if is_record { format!("(*p{at})") } else { format!("p{at}") }, next);
            stores += &store;
            fetches += if matches!(form, Form::Record(record) if record.is_mutable) { &fetch } else { "" };
            next += form.slots();
            // A gufunc's array is followed by its core dimensions.
            for name in
                callable.ufunc.iter().flat_map(|ufunc| ufunc.layout.operands().nth(at).unwrap_or_default())
            {
                let position = parameters.iter().rposition(|(own, _)| *own == format!("pp_dim_{name}"));
                _ = writeln!(stores, "    slots[{next}].i = p{};", position.unwrap_or_default());
                next += 1;
            }
        }
        let (entry, count) = (&self.entries[&adapter], next + result.map_or(1, Form::slots));
        let ending = result.map_or(String::new(), |form| {
            format!(
                "    {} result;\n{}    return result;\n",
                c_text::value_type(form),
                transfers(form, "result", next).1
            )
        });
        format!(
            "\nstatic {} {{\n    post_slot slots[{count}];\n{checks}{stores}    \
             bool succeeded = post_library_call({}, slots, {});\n{fetches}    if (!succeeded) {failure}\n{ending}}}\n",
            c_text::prototype(symbol, callable, |at, _| format!("p{at}")),
            entry.symbol,
            entry.needs.flags(false)
        )
    }

    /// The slots are the count, then for each operand its address, its step, and each core extent and stride.
    pub(super) fn inner_loop(&self, prototype: &str, ufunc: &Ufunc, own: &Loop, caller: &str) -> String {
        let (dimensions, mut next_step) = (ufunc.layout.dimensions(), ufunc.layout.operands().count());
        let mut slots = vec!["{.i = dimensions[0]}".to_owned()];
        for (at, core) in ufunc.layout.operands().enumerate() {
            slots.extend([format!("{{.u = (uintptr_t)args[{at}]}}"), format!("{{.i = steps[{at}]}}")]);
            for name in core {
                let position = 1 + dimensions.iter().position(|known| known == name).unwrap_or_default();
                slots.extend([
                    format!("{{.i = dimensions[{position}]}}"),
                    format!("{{.i = steps[{next_step}]}}"),
                ]);
                next_step += 1;
            }
        }
        let entry = &self.entries[&own.adapter];
        let (mut adapter, mut splitter, flags) =
            (entry.symbol.clone(), String::new(), entry.needs.flags(false));
        if ufunc.is_parallel && !entry.needs.takes_lock() {
            let ranks: Vec<_> = ufunc.layout.operands().map(|core| core.len().to_string()).collect();
            adapter = format!("{}_split_for_{caller}", entry.symbol);
            splitter = format!(
                "static void {adapter}(uint64_t call) {{\n    static const uint8_t ranks[] = {{{}}};\n    \
                 static const post_parallel_loop loop = {{{}, {flags}, {}, {}, ranks}};\n    \
                 post_library_split(&loop, (const post_slot *)(uintptr_t)call);\n}}\n",
                ranks.join(", "),
                entry.symbol,
                slots.len(),
                ufunc.layout.inputs.len()
            );
        }
        format!(
            "{splitter}{prototype} {{\n    (void)data;\n    post_slot slots[] = {{{}}};\n    {caller}({adapter}, slots, {flags});\n}}\n",
            slots.join(", ")
        )
    }
}
