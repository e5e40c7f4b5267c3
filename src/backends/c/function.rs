//! Function bodies: a variable for each value and a label for each block.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::text::{constant, declared_type, scalar_type, string};
use super::{Emitter, variables};
use crate::ids::IndexSet;
use crate::ir::graph::reverse_postorder;
use crate::ir::{
    Address, AliasClass, BinaryOp, FuncId, Function, Heat, Inst, Location, Op, Primitive, Scalar, Terminator,
    UnaryOp, Value,
};

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: FuncId) -> String {
        self.functions.insert(id);
        let function = &self.program.functions[id];
        let header = self.prototype(id, |at| format!(" v{at}"));
        let order = reverse_postorder(function);
        let mut values = IndexSet::default();
        for block in order.iter().map(|&id| &function.blocks[id]) {
            values.extend(block.params.iter().chain(block.insts.iter().flat_map(|inst| &inst.results)));
        }
        let mut body = Body {
            emitter: self,
            function,
            values,
            hints: FxHashMap::default(),
            out: String::from("\n"),
            location: None,
            is_cold: false,
        };
        body.move_to(function.marked_location());
        _ = write!(body.out, "{header} {{");
        let is_debugged = body.emitter.program.machine.has_debug_info && function.location.is_some();
        let hidden = if is_debugged { " POST_TEMPORARY" } else { "" };
        for (at, &value) in body.values.iter().enumerate().skip(function.params().len()) {
            _ = write!(body.out, " {} v{at}{hidden};", scalar_type(function.values[value]));
        }
        for &(ref name, scalar, signed) in &function.variables {
            let name = variables::name(name, body.emitter.program);
            _ = write!(body.out, " {} {name} = 0;", declared_type((scalar, signed)));
        }
        let heat = body.emitter.program.block_heat(function);
        for id in order {
            body.is_cold = heat[id] < Heat::Repeated || body.emitter.program.machine.prefers_size;
            if id != Function::ENTRY {
                _ = write!(body.out, "{}{id}:;", body.separator());
            }
            for inst in &function.blocks[id].insts {
                let text = body.inst(inst);
                body.statement(&text, inst.location);
            }
            body.terminator(&function.blocks[id].terminator);
        }
        body.out + " }\n"
    }
}

struct Body<'e, 'a> {
    emitter: &'e mut Emitter<'a>,
    function: &'a Function,
    /// Numbered in order of definition.
    values: IndexSet<Value>,
    /// What a bool usually is. A C compiler heeds a hint only in the `if` itself.
    hints: FxHashMap<Value, bool>,
    out: String,
    location: Option<Location>,
    is_cold: bool,
}

impl Body<'_, '_> {
    fn move_to(&mut self, location: Option<Location>) {
        if let Some(at) = location.filter(|_| location != self.location) {
            let same_file = self.location.is_some_and(|old| old.file == at.file);
            let file = if same_file {
                String::new()
            } else {
                string(self.emitter.program.files[at.file].as_bytes())
            };
            _ = writeln!(self.out, "\n#line {} {file}", at.line);
            self.location = location;
        }
    }

    /// What belongs to one line of Python stays on one line of C.
    fn separator(&self) -> &'static str {
        if self.location.is_some() { " " } else { "\n" }
    }

    fn statement(&mut self, text: &str, location: Option<Location>) {
        self.move_to(location.filter(|_| self.function.marked_location().is_some()));
        _ = write!(self.out, "{}  {text}", self.separator());
    }

    /// Whether a call is to stand for even the shortest fast path. Only a large program gains by that.
    fn is_small(&self) -> bool {
        self.is_cold && self.function.is_in_piece
    }

    fn name(&self, value: Value) -> String {
        format!("v{}", self.values.get_index_of(&value).expect("the verifier found a definition"))
    }

    fn names(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.name(value)).collect::<Vec<_>>().join(", ")
    }

    fn as_signed(&self, value: Value, signed: bool) -> String {
        let scalar = self.function.values[value];
        match scalar {
            Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 if signed => {
                format!("({}){}", declared_type((scalar, true)), self.name(value))
            }
            // C would promote these to a signed int, which can overflow.
            Scalar::I8 | Scalar::I16 => format!("(uint32_t){}", self.name(value)),
            _ => self.name(value),
        }
    }

    fn place(&mut self, address: Address, scalar: Scalar) -> String {
        let index =
            address.index.map(|(index, stride)| format!(" + (intptr_t){} * {stride}", self.name(index)));
        let base = self.name(address.base);
        let bytes = format!("((char *){base} + {}{})", address.offset, index.unwrap_or_default());
        if address.class == AliasClass::ANY {
            return format!("*(uint8_t *){bytes}");
        }
        format!("((struct a{} *){bytes})->v", self.emitter.cells.insert_full((address.class, scalar)).0)
    }

    fn call(&mut self, callee: FuncId, args: &[Value], results: &[Value]) -> String {
        self.emitter.functions.insert(callee);
        let callee = &self.emitter.program.functions[callee];
        let call = format!("{}({})", callee.symbol, self.names(args));
        if results.len() < 2 {
            return self.assign(results, &call);
        }
        let fields =
            results.iter().enumerate().map(|(at, &result)| format!(" {} = r.f{at};", self.name(result)));
        let fields: String = fields.collect();
        format!("{{ {} r = {call};{fields} }}", self.emitter.result_type(callee))
    }

    fn assign(&self, results: &[Value], expression: &str) -> String {
        match results.first() {
            Some(&result) => format!("{} = {expression};", self.name(result)),
            None => format!("{expression};"),
        }
    }

    fn inst(&mut self, inst: &Inst) -> String {
        let result = inst.results.first().map_or(Scalar::Bool, |&result| self.function.values[result]);
        let expression = match inst.op {
            Op::Const(bits) => constant(result, bits),
            Op::Data(id) => format!("({})&{}", scalar_type(result), self.emitter.data_name(id)),
            Op::Unary(UnaryOp::BitCast, value) => {
                let (to, from) = (self.name(inst.results[0]), self.name(value));
                return format!("__builtin_memcpy(&{to}, &{from}, sizeof {to});");
            }
            Op::Unary(op, value) => {
                let hint = match op {
                    UnaryOp::Unlikely => Some(false),
                    UnaryOp::Not => self.hints.get(&value).map(|usual| !usual),
                    _ => None,
                };
                self.hints.extend(hint.map(|usual| (inst.results[0], usual)));
                self.unary(op, value, result)
            }
            Op::Binary { op, signed, left, right } => {
                let signed = signed
                    && matches!(
                        op,
                        BinaryOp::Div | BinaryOp::Rem | BinaryOp::Shr | BinaryOp::Lt | BinaryOp::Le
                    );
                format!("{} {} {}", self.as_signed(left, signed), operator(op), self.as_signed(right, signed))
            }
            Op::Overflowing(op, left, right) => {
                let builtin = format!("__builtin_{op:?}_overflow").to_lowercase();
                let (left, right) = (self.as_signed(left, true), self.as_signed(right, true));
                let (value, flag) = (self.name(inst.results[0]), self.name(inst.results[1]));
                let signed = declared_type((result, true));
                return format!("{{ {signed} r; {flag} = {builtin}({left}, {right}, &r); {value} = r; }}");
            }
            Op::Select { condition, then, otherwise } => {
                format!("{} ? {} : {}", self.name(condition), self.name(then), self.name(otherwise))
            }
            Op::Stack(bytes) => format!("__builtin_alloca_with_align({bytes}, 8 * 64)"),
            Op::Load(address) => self.place(address, result),
            Op::Store { address, value, .. } => {
                format!("{} = {}", self.place(address, self.function.values[value]), self.name(value))
            }
            Op::New { descriptor, size } => {
                let name = if self.is_small() { "post_new_cold" } else { "post_new" };
                format!("{name}(&{}, {size})", self.emitter.data_name(descriptor))
            }
            Op::Descriptor(value) => format!("(void *){}->type", self.name(value)),
            Op::Call(callee, ref args) => return self.call(callee, args, &inst.results),
            Op::Primitive(id, _) if self.emitter.program.primitives[id].is_poll() => {
                format!("({{ extern volatile int {0}; {0} != 0; }})", Primitive::POLLED)
            }
            Op::Primitive(id, ref args) => {
                self.emitter.primitives.insert(id);
                format!("{}({})", self.emitter.program.primitives[id].symbol, self.names(args))
            }
            Op::StackExhausted => "post_stack_exhausted()".into(),
            Op::SetPending(value) => format!("post_current()->pending = {}", self.name(value)),
            Op::TakePending => "post_current()->pending; post_current()->pending = NULL".into(),
            Op::Show(at, value) => {
                let name = variables::name(&self.function.variables[at].0, self.emitter.program);
                format!("{name} = {}", self.name(value))
            }
            Op::Trace(site) => format!("post_trace(&{})", self.emitter.data_name(site)),
            Op::Retain(value) if self.is_small() => format!("post_retain_cold({})", self.name(value)),
            Op::Retain(value) => format!("post_retain({})", self.name(value)),
            Op::Release(value) if self.is_cold => format!("post_release_cold({})", self.name(value)),
            Op::Release(value) => format!("post_release({})", self.name(value)),
            Op::Get(_) | Op::Set(..) | Op::Invalidate(_) | Op::Keep(_) | Op::Exact(..) | Op::Cross(..) => {
                unreachable!("the passes remove {:?}", inst.op)
            }
        };
        self.assign(&inst.results, &expression)
    }

    fn unary(&self, op: UnaryOp, value: Value, result: Scalar) -> String {
        let name = self.name(value);
        let suffix = if result == Scalar::F32 { "f" } else { "" };
        match (op, self.function.values[value]) {
            (UnaryOp::Not, _) => format!("!{name}"),
            (UnaryOp::Neg, _) => format!("-{name}"),
            (UnaryOp::Abs, _) => format!("__builtin_fabs{suffix}({name})"),
            (UnaryOp::Sqrt, _) => format!("__builtin_sqrt{suffix}({name})"),
            (UnaryOp::Unlikely, _) => name,
            (_, Scalar::Ptr | Scalar::Ref) => format!("(uintptr_t){name}"),
            (_, _) if result == Scalar::Ptr => format!("(void *)(uintptr_t){name}"),
            (UnaryOp::Convert { signed }, Scalar::F32 | Scalar::F64) => {
                format!("({}){name}", declared_type((result, signed)))
            }
            (_, _) => self.as_signed(value, op == UnaryOp::Convert { signed: true }),
        }
    }

    fn terminator(&mut self, terminator: &Terminator) {
        let mut at = None;
        let text = match terminator {
            Terminator::Jump(target, args) if args.is_empty() => format!("goto {target};"),
            Terminator::Jump(target, args) => {
                // Through temporaries, since an argument may be another of the parameters.
                let (mut reads, mut writes) = (String::new(), String::new());
                for (n, (&param, &arg)) in self.function.blocks[*target].params.iter().zip(args).enumerate() {
                    _ = write!(
                        reads,
                        "{} t{n} = {}; ",
                        scalar_type(self.function.values[arg]),
                        self.name(arg)
                    );
                    _ = write!(writes, "{} = t{n}; ", self.name(param));
                }
                format!("{{ {reads}{writes}goto {target}; }}")
            }
            Terminator::Branch { condition, then, otherwise } => {
                let test = match (self.name(*condition), self.hints.get(condition)) {
                    (name, Some(true)) => format!("POST_LIKELY({name})"),
                    (name, Some(false)) => format!("POST_UNLIKELY({name})"),
                    (name, None) => name,
                };
                format!("if ({test}) goto {then}; else goto {otherwise};")
            }
            Terminator::Switch { value, cases, otherwise } => {
                let scalar = self.function.values[*value];
                let case =
                    |&(bits, target): &(u64, _)| format!("case {}: goto {target}; ", constant(scalar, bits));
                let cases: String = cases.iter().map(case).collect();
                format!("switch ({}) {{ {cases}default: goto {otherwise}; }}", self.name(*value))
            }
            Terminator::Invoke { callee, args, ok, failed, location } => {
                at = *location;
                let call = self.call(*callee, args, &self.function.blocks[*ok].params);
                format!("{call} if (POST_UNLIKELY(post_current()->pending)) goto {failed}; else goto {ok};")
            }
            Terminator::Return(values) => self.return_statement(&self.names(values)),
            Terminator::Unwind => {
                self.return_statement(if self.function.results.is_empty() { "" } else { "0" })
            }
            Terminator::Unreachable => "__builtin_unreachable();".into(),
            Terminator::Raise(_) | Terminator::Suspend(_) => unreachable!("the passes remove it"),
        };
        self.statement(&text, at);
    }

    fn return_statement(&mut self, values: &str) -> String {
        if self.function.results.len() < 2 {
            format!("return {values};")
        } else {
            format!("return ({}){{{values}}};", self.emitter.result_type(self.function))
        }
    }
}

fn operator(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Sub => "-",
        BinaryOp::Mul => "*",
        BinaryOp::Div => "/",
        BinaryOp::Rem => "%",
        BinaryOp::And => "&",
        BinaryOp::Or => "|",
        BinaryOp::Xor => "^",
        BinaryOp::Shl => "<<",
        BinaryOp::Shr => ">>",
        BinaryOp::Eq => "==",
        BinaryOp::Ne => "!=",
        BinaryOp::Lt => "<",
        BinaryOp::Le => "<=",
    }
}
