//! Function bodies. Block parameters are assigned as variables, of which QBE makes SSA again.
//!
//! A function returns its first result, and stores any others through a last parameter.

use std::fmt::Write;

use super::{Emitter, class, width};
use crate::backends::partition::runtime;
use crate::ids::IndexSet;
use crate::ir::graph::reverse_postorder;
use crate::ir::{Address, FuncId, Function, Heat, Inst, Op, PrimitiveId, Scalar, Terminator, Value};

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: FuncId) -> String {
        let (program, function) = (self.program, &self.program.functions[id]);
        let linkage = if self.part.visible.contains(&id) { "export " } else { "" };
        let mut body = Body {
            emitter: self,
            function,
            values: function.params().iter().copied().collect(),
            out: String::new(),
            count: 0,
            uses_context: false,
            most_results: 0,
            is_cold: false,
        };
        let mut params = body.arguments(function.params());
        params.extend((function.results.len() > 1).then(|| "l %more".to_owned()));
        let heat = program.block_heat(function);
        for id in reverse_postorder(function) {
            body.is_cold = heat[id] < Heat::Repeated;
            _ = writeln!(body.out, "@{id}");
            function.blocks[id].insts.iter().for_each(|inst| body.inst(inst));
            body.terminator(&function.blocks[id].terminator);
        }
        let result =
            function.results.first().map(|&scalar| format!("{} ", class(scalar))).unwrap_or_default();
        let mut out =
            format!("\n{linkage}function {result}${}({}) {{\n@start\n", function.symbol, params.join(", "));
        if body.most_results > 0 {
            _ = writeln!(out, "\t%results =l alloc8 {}", 8 * body.most_results);
        }
        // QBE's own thread data does not link into a shared library.
        out += if body.uses_context { "\t%context =l call $post_context_address()\n" } else { "" };
        out + &body.out + "}\n"
    }
}

pub(super) struct Body<'e, 'a> {
    pub emitter: &'e mut Emitter<'a>,
    pub function: &'a Function,
    /// Numbered in order of first mention.
    values: IndexSet<Value>,
    out: String,
    /// Of the temporaries and labels that no value or block stands for.
    count: usize,
    uses_context: bool,
    most_results: usize,
    is_cold: bool,
}

impl Body<'_, '_> {
    pub fn name(&mut self, value: Value) -> String {
        format!("%v{}", self.values.insert_full(value).0)
    }

    pub fn line(&mut self, text: &str) {
        _ = writeln!(self.out, "\t{text}");
    }

    pub fn temporary(&mut self, class: char, text: &str) -> String {
        self.count += 1;
        let name = format!("%t{}", self.count);
        self.line(&format!("{name} ={class} {text}"));
        name
    }

    pub fn assign(&mut self, value: Value, text: &str) {
        let name = self.name(value);
        self.line(&format!("{name} ={} {text}", class(self.function.values[value])));
    }

    /// Emits `then` for when the word `condition` is not zero, and `otherwise` for when it is.
    pub fn branch(
        &mut self,
        condition: &str,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        self.count += 1;
        let label = self.count;
        _ = writeln!(self.out, "\tjnz {condition}, @then{label}, @else{label}\n@then{label}");
        then(self);
        _ = writeln!(self.out, "\tjmp @end{label}\n@else{label}");
        otherwise(self);
        _ = writeln!(self.out, "@end{label}");
    }

    fn if_not_zero(&mut self, long: &str, then: impl FnOnce(&mut Self)) {
        let is_set = self.temporary('w', &format!("cnel {long}, 0"));
        self.branch(&is_set, then, |_| {});
    }

    fn arguments(&mut self, values: &[Value]) -> Vec<String> {
        values
            .iter()
            .map(|&value| format!("{} {}", class(self.function.values[value]), self.name(value)))
            .collect()
    }

    fn offset(&mut self, base: &str, bytes: usize) -> String {
        if bytes == 0 { base.to_owned() } else { self.temporary('l', &format!("add {base}, {bytes}")) }
    }

    /// The address of a pointer in the thread's context.
    fn in_context(&mut self, position: u32) -> String {
        self.uses_context = true;
        self.offset("%context", 8 * position as usize)
    }

    fn address(&mut self, address: Address) -> String {
        let mut pointer = self.name(address.base);
        if let Some((index, stride)) = address.index {
            let index = self.name(index);
            let distance =
                if stride == 1 { index } else { self.temporary('l', &format!("mul {index}, {stride}")) };
            pointer = self.temporary('l', &format!("add {pointer}, {distance}"));
        }
        self.offset(&pointer, address.offset as usize)
    }

    fn load(&mut self, result: Value, place: &str) {
        let width = width(self.function.values[result]);
        self.assign(
            result,
            &format!("load{}{width} {place}", if matches!(width, 'b' | 'h') { "u" } else { "" }),
        );
    }

    fn store(&mut self, value: Value, place: &str) {
        let name = self.name(value);
        self.line(&format!("store{} {name}, {place}", width(self.function.values[value])));
    }

    fn call(&mut self, callee: FuncId, args: &[Value], results: &[Value]) {
        let mut args = self.arguments(args);
        args.extend((results.len() > 1).then(|| "l %results".to_owned()));
        let call = format!("call ${}({})", self.emitter.program.functions[callee].symbol, args.join(", "));
        let Some((&first, others)) = results.split_first() else { return self.line(&call) };
        self.assign(first, &call);
        self.most_results = self.most_results.max(others.len());
        for (at, &result) in others.iter().enumerate() {
            let place = self.offset("%results", 8 * at);
            self.load(result, &place);
        }
    }

    fn primitive(&mut self, id: PrimitiveId, args: &[Value], results: &[Value]) {
        let primitive = &self.emitter.program.primitives[id];
        let pass = |(&arg, &(scalar, signed)): (&Value, &(Scalar, bool))| {
            format!("{} {}", class(scalar), self.extended(arg, signed))
        };
        let args: Vec<_> = args.iter().zip(&primitive.params).map(pass).collect();
        let call = format!("call ${}({})", primitive.symbol, args.join(", "));
        match results.first() {
            Some(&result) => self.assign_narrowed(result, &call),
            None => self.line(&call),
        }
    }

    fn inst(&mut self, inst: &Inst) {
        let results = &inst.results[..];
        match inst.op {
            Op::Const(bits) => {
                let is_single = self.function.values[results[0]] == Scalar::F32;
                let bits = if is_single { (f64::from_bits(bits) as f32).to_bits().into() } else { bits };
                self.assign(results[0], &format!("copy {}", bits.cast_signed()));
            }
            Op::Data(id) => {
                let name = self.emitter.data_name(id);
                self.assign(results[0], &format!("copy {name}"));
            }
            Op::Unary(op, value) => self.unary(op, value, results[0]),
            Op::Binary { op, signed, left, right } => self.binary(op, signed, [left, right], results[0]),
            Op::Overflowing(op, left, right) => self.overflowing(op, [left, right], results),
            Op::Load(address) => {
                let place = self.address(address);
                self.load(results[0], &place);
            }
            Op::Store { address, value, .. } => {
                let place = self.address(address);
                self.store(value, &place);
            }
            Op::New { descriptor, size } => {
                let descriptor = self.emitter.data_name(descriptor);
                self.allocate(results[0], &descriptor, size);
            }
            Op::Descriptor(value) => {
                let object = self.name(value);
                let place = self.offset(&object, 8);
                self.load(results[0], &place);
            }
            Op::Call(callee, ref args) => self.call(callee, args, results),
            Op::Primitive(id, ref args) => self.primitive(id, args, results),
            Op::StackExhausted => {
                self.most_results = self.most_results.max(1);
                let place = self.in_context(runtime::STACK_LIMIT);
                let limit = self.temporary('l', &format!("loadl {place}"));
                self.assign(results[0], &format!("cultl %results, {limit}"));
            }
            Op::SetPending(value) => {
                let place = self.in_context(runtime::PENDING);
                self.store(value, &place);
            }
            Op::TakePending => {
                let place = self.in_context(runtime::PENDING);
                self.load(results[0], &place);
                self.line(&format!("storel 0, {place}"));
            }
            Op::Show(..) => {}
            Op::Trace(site) => {
                let site = self.emitter.data_name(site);
                self.line(&format!("call $post_trace(l {site})"));
            }
            Op::Retain(value) => self.retain(value),
            Op::Release(value) => self.release(value),
            Op::Select { .. } | Op::Stack(_) => unreachable!("this backend does not claim `vectors`"),
            Op::Get(_) | Op::Set(..) | Op::Invalidate(_) | Op::Keep(_) | Op::Exact(..) | Op::Cross(..) => {
                unreachable!("the passes remove {:?}", inst.op)
            }
        }
    }

    fn allocate(&mut self, result: Value, descriptor: &str, size: u32) {
        let object = self.name(result);
        let slow = |this: &mut Self| this.assign(result, &format!("call $post_alloc_slow(l {size})"));
        if let Some(list) = runtime::free_list(size) {
            let list = self.in_context(list);
            self.load(result, &list);
            let is_there = self.temporary('w', &format!("cnel {object}, 0"));
            let fast = |this: &mut Self| {
                let next = this.temporary('l', &format!("loadl {object}"));
                this.line(&format!("storel {next}, {list}"));
            };
            self.branch(&is_there, fast, slow);
        } else {
            slow(self);
        }
        let place = self.offset(&object, 8);
        self.line(&format!("storel 1, {object}\n\tstorel {descriptor}, {place}"));
    }

    fn retain(&mut self, value: Value) {
        let object = self.name(value);
        self.if_not_zero(&object, |this| {
            let count = this.temporary('l', &format!("loadl {object}"));
            this.if_not_zero(&count, |this| {
                let more = this.temporary('l', &format!("add {count}, 1"));
                this.line(&format!("storel {more}, {object}"));
            });
        });
    }

    fn release(&mut self, value: Value) {
        let object = self.name(value);
        let slow = |this: &mut Self| this.line(&format!("call $post_release_cold(l {object})"));
        if self.is_cold {
            return slow(self);
        }
        self.if_not_zero(&object, |this| {
            let count = this.temporary('l', &format!("loadl {object}"));
            let is_shared = this.temporary('w', &format!("cugtl {count}, 1"));
            let fast = |this: &mut Self| {
                let fewer = this.temporary('l', &format!("sub {count}, 1"));
                this.line(&format!("storel {fewer}, {object}"));
            };
            this.branch(&is_shared, fast, slow);
        });
    }

    fn terminator(&mut self, terminator: &Terminator) {
        let text = match terminator {
            Terminator::Jump(target, args) => {
                // Through temporaries, since an argument may be another of the parameters.
                let copy = |&arg: &Value| {
                    let name = self.name(arg);
                    self.temporary(class(self.function.values[arg]), &format!("copy {name}"))
                };
                let copies: Vec<_> = args.iter().map(copy).collect();
                for (&param, copy) in self.function.blocks[*target].params.iter().zip(copies) {
                    self.assign(param, &format!("copy {copy}"));
                }
                format!("jmp @{target}")
            }
            Terminator::Branch { condition, then, otherwise } => {
                format!("jnz {}, @{then}, @{otherwise}", self.name(*condition))
            }
            Terminator::Invoke { callee, args, ok, failed, .. } => {
                self.call(*callee, args, &self.function.blocks[*ok].params);
                let place = self.in_context(runtime::PENDING);
                let error = self.temporary('l', &format!("loadl {place}"));
                format!("jnz {}, @{failed}, @{ok}", self.temporary('w', &format!("cnel {error}, 0")))
            }
            Terminator::Return(_) | Terminator::Unwind if self.function.results.is_empty() => "ret".into(),
            Terminator::Return(values) => {
                for (at, &value) in values[1..].iter().enumerate() {
                    let place = self.offset("%more", 8 * at);
                    self.store(value, &place);
                }
                format!("ret {}", self.name(values[0]))
            }
            Terminator::Unwind => "ret 0".into(),
            Terminator::Unreachable => "hlt".into(),
            Terminator::Switch { .. } => unreachable!("this backend does not ask for switches"),
            Terminator::Raise(_) | Terminator::Suspend(_) => unreachable!("the passes remove it"),
        };
        self.line(&text);
    }
}
