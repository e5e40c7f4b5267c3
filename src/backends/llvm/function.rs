//! Function bodies. A block stays one block, so its parameters are plain phi nodes.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::metadata::Node;
use super::{Emitter, result_type, scalar_type};
use crate::backends::partition::runtime;
use crate::ir::graph::reverse_postorder;
use crate::ir::{
    Address, AliasClass, BinaryOp, BlockId, FuncId, Function, Heat, Inst, Location, Op, Scalar, Terminator,
    UnaryOp, Value,
};

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: FuncId) -> String {
        let (program, function) = (self.program, &self.program.functions[id]);
        let scope =
            function.marked_location().map(|home| (self.metadata.subprogram(program, function, home), home));
        let linkage = if self.part.visible.contains(&id) { "hidden" } else { "internal" };
        let attributes =
            self.attributes(function) + &scope.map(|(node, _)| format!(" !dbg {node}")).unwrap_or_default();
        let order = reverse_postorder(function);
        let mut body = Body {
            emitter: self,
            function,
            operands: FxHashMap::default(),
            out: String::new(),
            scope,
            line: String::new(),
            temporaries: 0,
            is_cold: false,
        };
        body.name_values(&order);
        let mut incoming: FxHashMap<BlockId, Vec<(BlockId, &[Value])>> = FxHashMap::default();
        for &from in &order {
            if let Terminator::Jump(target, args) = &function.blocks[from].terminator {
                incoming.entry(*target).or_default().push((from, args));
            }
        }
        let (heat, params) = (program.block_heat(function), body.typed_list(function.params()));
        body.move_to(function.location);
        for id in order {
            body.is_cold = heat[id] < Heat::Repeated;
            body.block(id, incoming.get(&id).map_or(&[], Vec::as_slice));
        }
        format!(
            "\ndefine {linkage} {} @{}({params}) {attributes} {{\n{}}}\n",
            result_type(function),
            function.symbol,
            body.out
        )
    }
}

struct Body<'e, 'a> {
    emitter: &'e mut Emitter<'a>,
    function: &'a Function,
    /// A constant or the address of data is its own operand, with no instruction.
    operands: FxHashMap<Value, String>,
    out: String,
    scope: Option<(Node, Location)>,
    /// What ends each instruction.
    line: String,
    temporaries: usize,
    is_cold: bool,
}

fn constant(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::Ptr | Scalar::Ref => "null".into(),
        Scalar::F64 => format!("0x{bits:016X}"),
        Scalar::F32 => format!("0x{:016X}", f64::from(f64::from_bits(bits) as f32).to_bits()),
        _ => bits.to_string(),
    }
}

impl Body<'_, '_> {
    fn name_values(&mut self, order: &[BlockId]) {
        for block in order.iter().map(|&id| &self.function.blocks[id]) {
            let defined = block
                .insts
                .iter()
                .flat_map(|inst| inst.results.iter().map(move |result| (result, Some(&inst.op))));
            for (&value, op) in block.params.iter().map(|param| (param, None)).chain(defined) {
                let operand = match op {
                    Some(&Op::Const(bits)) => constant(self.function.values[value], bits),
                    Some(&Op::Data(id)) => self.emitter.data_name(id),
                    _ => format!("%v{}", self.operands.len()),
                };
                self.operands.insert(value, operand);
            }
        }
    }

    fn type_of(&self, value: Value) -> &'static str {
        scalar_type(self.function.values[value])
    }

    fn typed(&self, value: Value) -> String {
        format!("{} {}", self.type_of(value), self.operands[&value])
    }

    fn typed_list(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.typed(value)).collect::<Vec<_>>().join(", ")
    }

    fn move_to(&mut self, location: Option<Location>) {
        if let (Some((scope, home)), Some(at)) = (self.scope, location) {
            self.line =
                format!(", !dbg {}", self.emitter.metadata.line(self.emitter.program, scope, home, at));
        }
    }

    fn effect(&mut self, text: &str) {
        _ = writeln!(self.out, "  {text}{}", self.line);
    }

    fn temporary(&mut self, text: &str) -> String {
        self.temporaries += 1;
        let name = format!("%t{}", self.temporaries);
        self.effect(&format!("{name} = {text}"));
        name
    }

    /// Gives the results of `text`, which is a struct if there are several.
    fn define(&mut self, results: &[Value], text: &str) {
        match results {
            [] => self.effect(text),
            [result] => self.effect(&format!("{} = {text}", self.operands[result])),
            _ => {
                let types: Vec<_> = results.iter().map(|&result| self.type_of(result)).collect();
                let whole = self.temporary(text);
                for (at, &result) in results.iter().enumerate() {
                    self.define(&[result], &format!("extractvalue {{ {} }} {whole}, {at}", types.join(", ")));
                }
            }
        }
    }

    fn block(&mut self, id: BlockId, incoming: &[(BlockId, &[Value])]) {
        let block = &self.function.blocks[id];
        _ = writeln!(self.out, "{id}:");
        for (at, &param) in block.params.iter().enumerate().filter(|_| !incoming.is_empty()) {
            let sources: Vec<_> = incoming
                .iter()
                .map(|(from, args)| format!("[ {}, %{from} ]", self.operands[&args[at]]))
                .collect();
            _ = writeln!(
                self.out,
                "  {} = phi {} {}",
                self.operands[&param],
                self.type_of(param),
                sources.join(", ")
            );
        }
        for inst in
            block.insts.iter().filter(|inst| !matches!(inst.op, Op::Const(_) | Op::Data(_) | Op::Show(..)))
        {
            self.move_to(inst.location);
            let text = self.inst(inst);
            self.define(&inst.results, &text);
        }
        self.terminator(&block.terminator);
    }

    fn float_flags(&self) -> &'static str {
        if self.emitter.program.machine.allows_fast_math { " reassoc contract arcp nsz" } else { "" }
    }

    /// A call of one of LLVM's own functions, whose operands are all of the type in its name.
    fn intrinsic(&mut self, result: &str, name: &str, operands: &[Value]) -> String {
        let ty = self.type_of(operands[0]);
        let suffix = ty.replace("float", "f32").replace("double", "f64");
        let callee = format!("{result} @llvm.{name}.{suffix}");
        self.emitter.intrinsics.insert(format!("{callee}({})", vec![ty; operands.len()].join(", ")));
        format!("call {callee}({})", self.typed_list(operands))
    }

    /// The pointer, and what follows it in a load or a store.
    fn place(&mut self, address: Address, scalar: Scalar) -> String {
        // An object's parts are inside it. A raw address may be reached from outside its memory.
        let bounds = if self.function.values[address.base] == Scalar::Ref { "inbounds " } else { "" };
        let mut pointer = self.operands[&address.base].clone();
        if address.offset != 0 {
            pointer =
                self.temporary(&format!("getelementptr {bounds}i8, ptr {pointer}, i32 {}", address.offset));
        }
        if let Some((index, stride)) = address.index {
            let mut position = self.typed(index);
            // Given an index wider than a pointer, LLVM can write invalid WebAssembly.
            if self.emitter.program.machine.pointer_bytes == 4 && self.function.values[index] == Scalar::I64 {
                position = format!("i32 {}", self.temporary(&format!("trunc {position} to i32")));
            }
            pointer =
                self.temporary(&format!("getelementptr {bounds}[{stride} x i8], ptr {pointer}, {position}"));
        }
        if address.class == AliasClass::ANY {
            return format!("ptr {pointer}");
        }
        let place = self.emitter.alias_classes.insert_full((address.class, scalar)).0;
        format!("ptr {pointer}, !tbaa {}", self.emitter.metadata.access_tag(&format!("a{place}")))
    }

    fn call(&mut self, callee: FuncId, args: &[Value]) -> String {
        self.emitter.callees.insert(callee);
        let callee = &self.emitter.program.functions[callee];
        format!("call {} @{}({})", result_type(callee), callee.symbol, self.typed_list(args))
    }

    /// The instruction's last line, after any that it needs first.
    fn inst(&mut self, inst: &Inst) -> String {
        let result = inst.results.first().map_or(Scalar::Bool, |&result| self.function.values[result]);
        match inst.op {
            Op::Unary(op, value) => self.unary(op, value, result),
            Op::Binary { op, signed, left, right } => {
                let is_float = self.function.values[left].is_float();
                let flags = if is_float && !op.compares() { self.float_flags() } else { "" };
                format!(
                    "{}{flags} {}, {}",
                    mnemonic(op, is_float, signed),
                    self.typed(left),
                    self.operands[&right]
                )
            }
            Op::Overflowing(op, left, right) => {
                let name = format!("s{}.with.overflow", mnemonic(op, false, true));
                self.intrinsic(&format!("{{ {}, i1 }}", scalar_type(result)), &name, &[left, right])
            }
            Op::Select { condition, then, otherwise } => {
                format!("select {}", self.typed_list(&[condition, then, otherwise]))
            }
            Op::Stack(bytes) => format!("alloca [{bytes} x i8], align 64"),
            Op::Load(address) if result == Scalar::Bool => {
                let place = self.place(address, result);
                format!("trunc i8 {} to i1", self.temporary(&format!("load i8, {place}")))
            }
            Op::Load(address) => format!("load {}, {}", scalar_type(result), self.place(address, result)),
            Op::Store { address, value, .. } => {
                let stored = match self.function.values[value] {
                    Scalar::Bool => {
                        format!("i8 {}", self.temporary(&format!("zext {} to i8", self.typed(value))))
                    }
                    _ => self.typed(value),
                };
                format!("store {stored}, {}", self.place(address, self.function.values[value]))
            }
            Op::New { descriptor, size } => {
                let word = format!("i{} {size}", 8 * self.emitter.program.machine.pointer_bytes);
                let block = self.temporary(&match runtime::free_list(size) {
                    Some(list) => format!("call ptr @allocate(i32 {list}, {word})"),
                    None => format!("call ptr @post_alloc_slow({word})"),
                });
                format!("call ptr @set_header(ptr {block}, ptr {})", self.emitter.data_name(descriptor))
            }
            Op::Descriptor(value) => format!("call ptr @descriptor({})", self.typed(value)),
            Op::Call(callee, ref args) => self.call(callee, args),
            Op::Primitive(id, _) if self.emitter.program.primitives[id].is_poll() => {
                "call i1 @poll.flag()".into()
            }
            Op::Primitive(id, ref args) => {
                self.emitter.primitives.insert(id);
                let primitive = &self.emitter.program.primitives[id];
                let pass = |(arg, &param): (&Value, _)| {
                    format!("{} {}{}", self.type_of(*arg), self.emitter.extension(param), self.operands[arg])
                };
                let args: Vec<_> = args.iter().zip(&primitive.params).map(pass).collect();
                format!(
                    "call {} @{}({})",
                    self.emitter.primitive_result(primitive),
                    primitive.symbol,
                    args.join(", ")
                )
            }
            Op::StackExhausted => "call i1 @stack_exhausted()".into(),
            Op::SetPending(value) => format!("call void @set_pending({})", self.typed(value)),
            Op::TakePending => {
                let error = self.temporary("call ptr @pending()");
                self.effect("call void @set_pending(ptr null)");
                format!("bitcast ptr {error} to ptr")
            }
            Op::Trace(site) => format!("call void @post_trace(ptr {})", self.emitter.data_name(site)),
            Op::Retain(value) => format!("call void @retain({})", self.typed(value)),
            Op::Release(value) if self.is_cold => {
                format!("call void @post_release_cold({})", self.typed(value))
            }
            Op::Release(value) => format!("call void @release({})", self.typed(value)),
            Op::Const(_)
            | Op::Data(_)
            | Op::Show(..)
            | Op::Exact(..)
            | Op::Cross(..)
            | Op::Get(_)
            | Op::Set(..)
            | Op::Invalidate(_)
            | Op::Keep(_) => {
                unreachable!("{:?} needs no instruction", inst.op)
            }
        }
    }

    fn unary(&mut self, op: UnaryOp, value: Value, to: Scalar) -> String {
        let (from, operand) = (self.function.values[value], self.typed(value));
        let is_pointer = |scalar| matches!(scalar, Scalar::Ptr | Scalar::Ref);
        let width = |scalar: Scalar| if scalar == Scalar::Bool { 0 } else { scalar.bytes(0) };
        let cast = match op {
            UnaryOp::Not => return format!("xor {operand}, true"),
            UnaryOp::Neg => return format!("fneg {operand}"),
            UnaryOp::Abs => return self.intrinsic(scalar_type(to), "fabs", &[value]),
            UnaryOp::Sqrt => return self.intrinsic(scalar_type(to), "sqrt", &[value]),
            UnaryOp::Unlikely => return format!("call i1 @llvm.expect.i1({operand}, i1 false)"),
            UnaryOp::BitCast => "bitcast",
            _ if scalar_type(from) == scalar_type(to) => "bitcast",
            _ if to == Scalar::Bool => {
                let test = mnemonic(BinaryOp::Ne, from.is_float(), false);
                return format!("{test} {operand}, {}", constant(from, 0));
            }
            _ if is_pointer(from) => "ptrtoint",
            _ if is_pointer(to) => "inttoptr",
            UnaryOp::Convert { signed } => {
                match (from.is_float(), to.is_float(), signed && from != Scalar::Bool) {
                    (true, true, _) => {
                        if to == Scalar::F64 {
                            "fpext"
                        } else {
                            "fptrunc"
                        }
                    }
                    (true, false, signed) => {
                        if signed {
                            "fptosi"
                        } else {
                            "fptoui"
                        }
                    }
                    (false, true, signed) => {
                        if signed {
                            "sitofp"
                        } else {
                            "uitofp"
                        }
                    }
                    _ if width(to) < width(from) => "trunc",
                    (false, false, signed) => {
                        if signed {
                            "sext"
                        } else {
                            "zext"
                        }
                    }
                }
            }
        };
        format!("{cast} {operand} to {}", scalar_type(to))
    }

    fn terminator(&mut self, terminator: &Terminator) {
        let returned = result_type(self.function).replace("zeroext ", "");
        let text = match terminator {
            Terminator::Jump(target, _) => format!("br label %{target}"),
            Terminator::Branch { condition, then, otherwise } => {
                format!("br {}, label %{then}, label %{otherwise}", self.typed(*condition))
            }
            Terminator::Switch { value, cases, otherwise } => {
                let scalar = self.type_of(*value);
                let case = |&(bits, target): &(u64, _)| format!("{scalar} {bits}, label %{target} ");
                let cases: String = cases.iter().map(case).collect();
                format!("switch {}, label %{otherwise} [ {cases}]", self.typed(*value))
            }
            Terminator::Invoke { callee, args, ok, failed, location } => {
                self.move_to(*location);
                let call = self.call(*callee, args);
                self.define(&self.function.blocks[*ok].params, &call);
                let error = self.temporary("call ptr @pending()");
                let has_failed = self.temporary(&format!("icmp ne ptr {error}, null"));
                let has_failed =
                    self.temporary(&format!("call i1 @llvm.expect.i1(i1 {has_failed}, i1 false)"));
                format!("br i1 {has_failed}, label %{failed}, label %{ok}")
            }
            Terminator::Return(_) | Terminator::Unwind if self.function.results.is_empty() => {
                "ret void".into()
            }
            Terminator::Return(values) if values.len() == 1 => format!("ret {}", self.typed(values[0])),
            Terminator::Return(values) => {
                let mut whole = "poison".to_owned();
                for (at, &value) in values.iter().enumerate() {
                    whole = self
                        .temporary(&format!("insertvalue {returned} {whole}, {}, {at}", self.typed(value)));
                }
                format!("ret {returned} {whole}")
            }
            Terminator::Unwind => format!("ret {returned} zeroinitializer"),
            Terminator::Unreachable => "unreachable".into(),
            Terminator::Raise(_) | Terminator::Suspend(_) => unreachable!("the passes remove it"),
        };
        self.effect(&text);
    }
}

fn mnemonic(op: BinaryOp, is_float: bool, signed: bool) -> &'static str {
    let [float, when_signed, unsigned] = match op {
        BinaryOp::Add => ["fadd", "add", "add"],
        BinaryOp::Sub => ["fsub", "sub", "sub"],
        BinaryOp::Mul => ["fmul", "mul", "mul"],
        BinaryOp::Div => ["fdiv", "sdiv", "udiv"],
        BinaryOp::Rem => ["frem", "srem", "urem"],
        BinaryOp::And => ["and"; 3],
        BinaryOp::Or => ["or"; 3],
        BinaryOp::Xor => ["xor"; 3],
        BinaryOp::Shl => ["shl"; 3],
        BinaryOp::Shr => ["", "ashr", "lshr"],
        BinaryOp::Eq => ["fcmp oeq", "icmp eq", "icmp eq"],
        BinaryOp::Ne => ["fcmp une", "icmp ne", "icmp ne"],
        BinaryOp::Lt => ["fcmp olt", "icmp slt", "icmp ult"],
        BinaryOp::Le => ["fcmp ole", "icmp sle", "icmp ule"],
    };
    if is_float {
        float
    } else if signed {
        when_signed
    } else {
        unsigned
    }
}
