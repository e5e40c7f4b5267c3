//! The IR as text.

use std::fmt::{Display, Formatter, Result};

use super::{Address, Data, Function, Op, Program, Terminator, Value};

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

fn lower(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

fn typed(function: &Function, values: &[Value]) -> String {
    list(values.iter().map(|&value| format!("{value}: {}", lower(function.values[value]))))
}

impl Display for Address {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "{} [{} + {}", self.class, self.base, self.offset)?;
        if let Some((index, stride)) = self.index {
            write!(f, " + {index} * {stride}")?;
        }
        write!(f, "]")
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut Formatter) -> Result {
        for (id, data) in self.data.iter() {
            match data {
                Data::Str(text, _) => writeln!(f, "{id} = str {:?}", String::from_utf8_lossy(text))?,
                Data::Bytes(bytes) => writeln!(f, "{id} = bytes \"{}\"", bytes.escape_ascii())?,
                Data::Site { location, function, .. } => {
                    writeln!(f, "{id} = site {}:{} {function}", self.files[location.file], location.line)?;
                }
                other => writeln!(f, "{id} = {other:?}")?,
            }
        }
        self.call_groups().concat().into_iter().try_for_each(|id| self.print_function(f, &self.functions[id]))
    }
}

impl Program {
    fn print_function(&self, f: &mut Formatter, function: &Function) -> Result {
        let results = list(function.results.iter().map(lower));
        writeln!(f, "\nfunction {} -> ({results}) in {}", function.symbol, self.units[function.unit])?;
        for (id, block) in function.blocks.iter() {
            let handler = block.handler.map(|handler| format!(" handler {handler}")).unwrap_or_default();
            writeln!(f, "{id}({}){handler}:", typed(function, &block.params))?;
            for inst in &block.insts {
                let assigned = if inst.results.is_empty() { "" } else { " = " };
                let line = inst.location.map(|at| format!("  ; line {}", at.line)).unwrap_or_default();
                writeln!(
                    f,
                    "    {}{assigned}{}{line}",
                    typed(function, &inst.results),
                    self.op_text(&inst.op)
                )?;
            }
            writeln!(f, "    {}", self.terminator_text(&block.terminator))?;
        }
        Ok(())
    }

    fn op_text(&self, op: &Op) -> String {
        match op {
            Op::Const(bits) => format!("const {bits:#x}"),
            Op::Data(id) => format!("data {id}"),
            Op::Unary(op, value) => format!("{} {value}", lower(op)),
            Op::Binary { op, signed, left, right } => {
                format!("{}{} {left}, {right}", lower(op), if *signed { ".signed" } else { "" })
            }
            Op::Overflowing(op, left, right) => format!("{}.overflowing {left}, {right}", lower(op)),
            Op::Exact(op, left, right) => format!("{}.exact {left}, {right}", lower(op)),
            Op::Cross(crossing, value) => format!("{} {value}", lower(crossing)),
            Op::Select { condition, then, otherwise } => format!("select {condition}, {then}, {otherwise}"),
            Op::Stack(bytes) => format!("stack {bytes}"),
            Op::Get(slot) => format!("get {slot}"),
            Op::Set(slot, value) => format!("set {slot}, {value}"),
            Op::Load(address) => format!("load {address}"),
            Op::Store { address, value, replaces } => {
                format!("{} {address}, {value}", if *replaces { "replace" } else { "store" })
            }
            Op::Invalidate(class) => format!("invalidate {class}"),
            Op::Keep(value) => format!("keep {value}"),
            Op::New { descriptor, size } => format!("new {descriptor}, {size}"),
            Op::Descriptor(value) => format!("descriptor {value}"),
            Op::Call(callee, args) => format!("call {}({})", self.functions[*callee].symbol, list(args)),
            Op::Primitive(id, args) => format!("primitive {}({})", self.primitives[*id].symbol, list(args)),
            Op::StackExhausted => "stack_exhausted".into(),
            Op::SetPending(value) => format!("set_pending {value}"),
            Op::TakePending => "take_pending".into(),
            Op::Show(variable, value) => format!("show #{variable}, {value}"),
            Op::Trace(site) => format!("trace {site}"),
            Op::Retain(value) => format!("retain {value}"),
            Op::Release(value) => format!("release {value}"),
        }
    }

    fn terminator_text(&self, terminator: &Terminator) -> String {
        match terminator {
            Terminator::Jump(target, args) => format!("jump {target}({})", list(args)),
            Terminator::Branch { condition, then, otherwise } => {
                format!("branch {condition}, {then}, {otherwise}")
            }
            Terminator::Switch { value, cases, otherwise } => {
                let cases = list(cases.iter().map(|(bits, target)| format!("{bits:#x}: {target}")));
                format!("switch {value}, [{cases}], {otherwise}")
            }
            Terminator::Invoke { callee, args, ok, failed, .. } => {
                format!("invoke {}({}), {ok}, {failed}", self.functions[*callee].symbol, list(args))
            }
            Terminator::Return(values) => format!("return {}", list(values)),
            Terminator::Raise(_) => "raise".into(),
            Terminator::Suspend(resumed) => format!("suspend {resumed}"),
            Terminator::Unwind => "unwind".into(),
            Terminator::Unreachable => "unreachable".into(),
        }
    }
}
