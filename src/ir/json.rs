//! The finished IR as JSON, for backends that are programs. `docs/ir.md` describes it, and it is a public
//! format: it is spelled out here so that renaming something in Rust cannot change it.

use serde_json::{Value as Json, json};

use super::graph::reverse_postorder;
use super::{
    Address, AliasClass, BinaryOp, Data, Function, Heat, Inlining, Inst, Location, Op, Program, Scalar,
    Terminator, UnaryOp, Value,
};

fn scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::I8 => "i8",
        Scalar::I16 => "i16",
        Scalar::I32 => "i32",
        Scalar::I64 => "i64",
        Scalar::F32 => "f32",
        Scalar::F64 => "f64",
        Scalar::Ptr => "ptr",
        Scalar::Ref => "ref",
    }
}

fn binary(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "add",
        BinaryOp::Sub => "sub",
        BinaryOp::Mul => "mul",
        BinaryOp::Div => "div",
        BinaryOp::Rem => "rem",
        BinaryOp::And => "and",
        BinaryOp::Or => "or",
        BinaryOp::Xor => "xor",
        BinaryOp::Shl => "shl",
        BinaryOp::Shr => "shr",
        BinaryOp::Eq => "eq",
        BinaryOp::Ne => "ne",
        BinaryOp::Lt => "lt",
        BinaryOp::Le => "le",
    }
}

fn numbers(values: &[Value]) -> Json {
    values.iter().map(|value| value.0).collect()
}

fn location(at: Option<Location>) -> Json {
    at.map_or(Json::Null, |at| json!({"file": at.file.0, "line": at.line}))
}

fn access(name: &str, address: Address) -> Json {
    let class = (address.class != AliasClass::ANY).then_some(address.class.0);
    let index = address.index.map(|(index, stride)| json!({"value": index.0, "stride": stride}));
    json!({"op": name, "base": address.base.0, "offset": address.offset, "index": index, "alias_class": class})
}

fn operation(op: &Op) -> Json {
    let named = |name: &str| json!({ "op": name });
    match *op {
        Op::Const(bits) => json!({"op": "const", "bits": bits}),
        Op::Data(id) => json!({"op": "data", "data": id.0}),
        Op::Unary(UnaryOp::Convert { signed }, _) => json!({"op": "convert", "signed": signed}),
        Op::Unary(UnaryOp::Not, _) => named("not"),
        Op::Unary(UnaryOp::Neg, _) => named("neg"),
        Op::Unary(UnaryOp::Abs, _) => named("abs"),
        Op::Unary(UnaryOp::Sqrt, _) => named("sqrt"),
        Op::Unary(UnaryOp::BitCast, _) => named("bitcast"),
        Op::Unary(UnaryOp::Unlikely, _) => named("unlikely"),
        Op::Binary { op, signed, .. } => json!({"op": binary(op), "signed": signed}),
        Op::Overflowing(op, ..) => json!({"op": "overflowing", "of": binary(op)}),
        Op::Select { .. } => named("select"),
        Op::Stack(size) => json!({"op": "stack", "size": size}),
        Op::Load(address) => access("load", address),
        Op::Store { address, .. } => access("store", address),
        Op::New { descriptor, size } => json!({"op": "new", "data": descriptor.0, "size": size}),
        Op::Descriptor(_) => named("descriptor"),
        Op::Call(callee, _) => json!({"op": "call", "function": callee.0}),
        Op::Primitive(id, _) => json!({"op": "primitive", "primitive": id.0}),
        Op::StackExhausted => named("stack_exhausted"),
        Op::SetPending(_) => named("set_pending"),
        Op::TakePending => named("take_pending"),
        Op::Trace(site) => json!({"op": "trace", "data": site.0}),
        Op::Retain(_) => named("retain"),
        Op::Release(_) => named("release"),
        Op::Show(..) => unreachable!("it is not part of the protocol"),
        Op::Get(_) | Op::Set(..) | Op::Invalidate(_) | Op::Keep(_) | Op::Exact(..) | Op::Cross(..) => {
            unreachable!("the passes remove {op:?}")
        }
    }
}

fn instruction(inst: &Inst) -> Json {
    let (mut json, mut args) = (operation(&inst.op), Vec::new());
    match inst.op {
        Op::Load(_) => {}
        Op::Store { value, .. } => args.push(value),
        _ => inst.op.operands(|value| args.push(value)),
    }
    (json["args"], json["results"], json["location"]) =
        (numbers(&args), numbers(&inst.results), location(inst.location));
    json
}

fn terminator(terminator: &Terminator) -> Json {
    let mut json = match *terminator {
        Terminator::Jump(target, _) => json!({"op": "jump", "target": target.0}),
        Terminator::Branch { then, otherwise, .. } => {
            json!({"op": "branch", "then": then.0, "otherwise": otherwise.0})
        }
        Terminator::Invoke { callee, ok, failed, location: at, .. } => {
            json!({"op": "invoke", "function": callee.0, "ok": ok.0, "failed": failed.0, "location": location(at)})
        }
        Terminator::Return(_) => json!({"op": "return"}),
        Terminator::Unwind => json!({"op": "unwind"}),
        Terminator::Unreachable => json!({"op": "unreachable"}),
        Terminator::Switch { .. } => unreachable!("it is not part of the protocol"),
        Terminator::Raise(_) | Terminator::Suspend(_) => unreachable!("the passes remove it"),
    };
    json["args"] = numbers(terminator.operands());
    json
}

fn function(function: &Function) -> Json {
    // `--emit json` may be of a program that was made for a backend with switches.
    let mut function = function.clone();
    function.expand_switches();
    let block = |id: super::BlockId| {
        let block = &function.blocks[id];
        let insts = block.insts.iter().filter(|inst| !matches!(inst.op, Op::Show(..)));
        let instructions: Json = insts.map(instruction).collect();
        json!({"id": id.0, "params": numbers(&block.params), "instructions": instructions, "terminator": terminator(&block.terminator)})
    };
    json!({
        "symbol": function.symbol,
        "name": function.name,
        "unit": function.unit.0,
        "location": location(function.location),
        "results": function.results.iter().copied().map(scalar).collect::<Json>(),
        "features": function.instructions.features(),
    "is_cold": function.heat <= Heat::Compact,
        "is_outlined": function.inlining == Inlining::Never,
        "values": function.values.values().copied().map(scalar).collect::<Json>(),
        "blocks": reverse_postorder(&function).into_iter().map(block).collect::<Json>(),
    })
}

fn data(data: &Data) -> Json {
    let hex = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
    match data {
        Data::Str(bytes, length) => json!({"kind": "str", "hex": hex(bytes), "length": length}),
        Data::Bytes(bytes) => json!({"kind": "bytes", "hex": hex(bytes)}),
        Data::Site { location: at, function, symbol } => {
            json!({"kind": "site", "location": location(Some(*at)), "function": function, "symbol": symbol})
        }
        Data::Descriptor(own) => json!({
            "kind": "descriptor",
            "symbol": own.symbol,
            "id": own.id,
            "size": own.size,
            "item_size": own.item_size,
            "ref_offsets": own.ref_offsets,
            "item_ref_offsets": own.item_ref_offsets,
            "name": own.name.map(|name| name.0),
        }),
        Data::External(symbol) => json!({"kind": "external", "symbol": symbol}),
        Data::Singleton { symbol, descriptor } => {
            json!({"kind": "singleton", "symbol": symbol, "descriptor": descriptor.0})
        }
        Data::Function(function) => json!({"kind": "function", "function": function.0}),
        Data::Variable { symbol, scalar: held } => {
            json!({"kind": "variable", "symbol": symbol, "type": scalar(*held)})
        }
    }
}

impl Program {
    /// A function that nothing reaches is `null`, so that ids stay positions.
    pub fn to_json(&self) -> Json {
        let mut functions = self.functions.map(|_| Json::Null);
        self.call_groups().concat().into_iter().for_each(|id| functions[id] = function(&self.functions[id]));
        let declared = |&(held, signed): &(Scalar, bool)| json!({"type": scalar(held), "signed": signed});
        let primitives = self.primitives.values().map(|primitive| {
            let params: Json = primitive.params.iter().map(declared).collect();
            json!({"symbol": primitive.symbol, "params": params, "result": primitive.result.as_ref().map(declared), "is_pure": primitive.pure})
        });
        let machine = &self.machine;
        json!({
            "machine": {
                "target": machine.target,
                "arch": machine.arch,
                "pointer_bytes": machine.pointer_bytes,
                "is_library": machine.is_library,
                "has_debug_info": machine.has_debug_info,
                "prefers_size": machine.prefers_size,
                "allows_fast_math": machine.allows_fast_math,
                "has_vectors": machine.has_vectors,
            },
            "units": self.units.values().cloned().collect::<Json>(),
            "files": self.files.values().cloned().collect::<Json>(),
            "functions": functions.values_mut().map(Json::take).collect::<Json>(),
            "primitives": primitives.collect::<Json>(),
            "data": self.data.values().map(data).collect::<Json>(),
            "exports": self.exports.iter().map(|id| id.0).collect::<Json>(),
        })
    }
}
