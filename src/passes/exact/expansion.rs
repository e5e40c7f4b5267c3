//! Gives each exact operation that remains its test, with the machine's answer on one side and the runtime's on the other.

use super::analysis::{Ranges, Summaries};
use super::interval::Interval;
use super::machine::{Operand, write_direct};
use super::{is_exact, narrow};
use crate::effect::{Effect, Service};
use crate::exact::{Crossing, SMALL, SMALL_BITS};
use crate::ids::{IndexSet, Table};
use crate::ir::{
    BinaryOp, Data, DataId, Function, Inst, Op, Primitive, PrimitiveId, Program, Scalar, UnaryOp, Value,
};
use crate::passes::builder::Builder;
use crate::passes::definitions::Definitions;
use crate::passes::simplify::simplify;

pub fn expand_all(program: &mut Program, summaries: &Summaries) {
    let mut runtime = Runtime { first: program.primitives.len(), routines: Vec::new() };
    for id in program.call_groups().concat() {
        if !program.functions[id].insts().any(is_exact) {
            continue;
        }
        let mut function = program.functions[id].clone();
        // The loops that were copied have values of their own.
        narrow(&mut function, id, program, summaries);
        let ranges = summaries.ranges(&function, id, program);
        let definitions = Definitions::new(&function);
        Builder::rewrite(&mut function, |out, inst| {
            Expander { out, runtime: &mut runtime, ranges: &ranges }.modular_product(inst, &definitions)
        });
        runtime.declare(&mut program.primitives);
        simplify(&mut function, program);
        Builder::rewrite(&mut function, |out, inst| {
            Expander { out, runtime: &mut runtime, ranges: &ranges }.expand(inst)
        });
        runtime.declare(&mut program.primitives);
        simplify(&mut function, program);
        program.functions[id] = function;
    }
    if program.uses(Service::Integers) {
        name_variables(program);
    }
}

/// The functions of `runtime/include/post_int.h` that are called so far, each with its number of parameters.
struct Runtime {
    first: usize,
    routines: Vec<(&'static str, usize)>,
}

impl Runtime {
    fn id(&mut self, routine: &'static str, params: usize) -> PrimitiveId {
        let known = self.routines.iter().position(|&(name, _)| name == routine);
        let at = known.unwrap_or_else(|| {
            self.routines.push((routine, params));
            self.routines.len() - 1
        });
        PrimitiveId((self.first + at) as u32)
    }

    fn declare(&self, primitives: &mut Table<PrimitiveId, Primitive>) {
        for &(routine, params) in &self.routines[primitives.len() - self.first..] {
            let word = (Scalar::I64, true);
            let row =
                Primitive::new(format!("post_int_{routine}"), vec![word; params], Some(word), Effect::Pure);
            primitives.push(Primitive { uses: Some(Service::Integers), ..row });
        }
    }
}

/// The runtime finds the handles in the stack and the heap by itself, and is told where the variables are.
fn name_variables(program: &mut Program) {
    let is_wide = |id: &DataId| matches!(program.data[*id], Data::Variable { scalar: Scalar::I64, .. });
    let reached = program.call_groups().concat();
    let insts = reached.iter().flat_map(|&id| program.functions[id].insts());
    let named = insts.filter_map(|inst| if let Op::Data(id) = inst.op { Some(id) } else { None });
    let variables: IndexSet<_> = named.filter(is_wide).collect();
    let row = Primitive::new("post_int_watch".into(), vec![(Scalar::Ptr, false)], None, Effect::Writes);
    let (watch, entry) = (program.primitives.push(row), &mut program.functions[program.exports[0]]);
    let rest = std::mem::take(&mut entry.blocks[Function::ENTRY].insts);
    for variable in variables {
        let address = entry.emit(Function::ENTRY, Op::Data(variable), Scalar::Ptr);
        entry.blocks[Function::ENTRY].insts.push(Inst::effect(Op::Primitive(watch, vec![address]), None));
    }
    entry.blocks[Function::ENTRY].insts.extend(rest);
}

struct Expander<'a, 'f> {
    out: &'a mut Builder<'f>,
    runtime: &'a mut Runtime,
    ranges: &'a Ranges,
}

impl Expander<'_, '_> {
    fn call(&mut self, routine: &'static str, args: &[Value]) -> Value {
        self.out.value(Op::Primitive(self.runtime.id(routine, args.len()), args.to_vec()), Scalar::I64)
    }

    /// Whether any of these is not small. One whose interval is not negative needs no offset.
    fn any_large(&mut self, tested: &[Operand]) -> Value {
        let out = &mut *self.out;
        let are_positive = tested.iter().all(|(_, range)| range.low >= 0);
        let mut bits = out.int(0);
        for &(value, _) in tested.iter().filter(|(_, range)| !range.is_small()) {
            let offset = out.by_constant(BinaryOp::Add, value, if are_positive { 0 } else { SMALL as u64 });
            bits = out.binary(BinaryOp::Or, offset, bits);
        }
        let right = out.int((SMALL_BITS + u32::from(!are_positive)).into());
        let excess =
            out.value(Op::Binary { op: BinaryOp::Shr, signed: false, left: bits, right }, Scalar::I64);
        out.is_not_zero(excess)
    }

    /// Defines `result` as what `fast` gives, unless one of the conditions holds.
    fn choose(
        &mut self,
        result: Value,
        failures: &[Value],
        fast: impl FnOnce(&mut Builder) -> Value,
        slow: impl FnOnce(&mut Self) -> Value,
    ) {
        let (failed, after) = (self.out.block(), self.out.block());
        for &failure in failures {
            let failure = self.out.value(Op::Unary(UnaryOp::Unlikely, failure), Scalar::Bool);
            self.out.require(failure, false, failed);
        }
        let answer = fast(self.out);
        self.out.jump(after, vec![answer]);
        self.out.resume(failed);
        let answer = slow(self);
        self.out.jump(after, vec![answer]);
        self.out.function.blocks[after].params.push(result);
        self.out.resume(after);
    }

    /// The wrapped product, and the conditions under which it is not the true and small one.
    fn product(&mut self, [left, right]: [Operand; 2], range: Interval) -> (Value, Vec<Value>) {
        // A handle times anything but 0, 1 or -1 overflows, and those give the right answer or a large one.
        let results = [Scalar::I64, Scalar::Bool].map(|scalar| self.out.function.values.push(scalar));
        self.out.push(Op::Overflowing(BinaryOp::Mul, left.0, right.0), results.into());
        let overflows = (!range.is_within(Interval::SIGNED)).then_some(results[1]);
        (results[0], overflows.into_iter().collect())
    }

    fn expand(&mut self, inst: Inst) -> Option<Inst> {
        let [result] = inst.results[..] else { return Some(inst) };
        let [first, second] = self.ranges.operands(result);
        match inst.op {
            Op::Exact(op, left, right) if op.compares() => {
                self.compare(op, result, [(left, first), (right, second)])
            }
            Op::Exact(op, left, right) => self.arithmetic(op, result, [(left, first), (right, second)]),
            Op::Cross(crossing, value) => {
                let routine = match crossing {
                    Crossing::IsSmall => {
                        let is_large = self.any_large(&[(value, first)]);
                        return Some(Inst { op: Op::Unary(UnaryOp::Not, is_large), ..inst });
                    }
                    Crossing::LowBits => "low_bits",
                    Crossing::FromSigned => "from_signed",
                    Crossing::FromUnsigned => "from_unsigned",
                };
                let range = if crossing == Crossing::FromUnsigned { Interval::NOT_NEGATIVE } else { first };
                let is_large = self.any_large(&[(value, range)]);
                self.choose(result, &[is_large], |_| value, |this| this.call(routine, &[value]));
            }
            _ => return Some(inst),
        }
        None
    }

    /// One small side is enough, so this tests the one that is likelier to be. A bound, such as `sys.maxsize`, mostly
    /// stands on the right.
    fn compare(&mut self, op: BinaryOp, result: Value, [left, right]: [Operand; 2]) {
        let rank = |(_, range): &Operand| (range.meet(Interval::SMALL).is_empty(), range.magnitude());
        let is_large = self.any_large(&[if rank(&right) < rank(&left) { right } else { left }]);
        self.choose(
            result,
            &[is_large],
            |out| out.binary(op, left.0, right.0),
            |this| {
                let order = this.call("compare", &[left.0, right.0]);
                this.out.by_constant(op, order, 0)
            },
        );
    }

    fn arithmetic(&mut self, op: BinaryOp, result: Value, operands @ [left, right]: [Operand; 2]) {
        let range = self.ranges.of(result);
        let (routine, early, failures) = match op {
            BinaryOp::Add | BinaryOp::Sub => {
                // If the result and one operand are small, so nearly is the other. A sum of positive words shows it alone.
                let wrapped = self.out.binary(op, left.0, right.0);
                let is_enough = right.1.is_small() || op == BinaryOp::Add && left.1.join(right.1).low >= 0;
                let tested = [(wrapped, range), if is_enough { (right.0, Interval::point(0)) } else { left }];
                (
                    if op == BinaryOp::Add { "add" } else { "subtract" },
                    Some(wrapped),
                    vec![self.any_large(&tested)],
                )
            }
            BinaryOp::Mul => {
                let (wrapped, mut failures) = self.product(operands, range);
                failures.push(self.any_large(&[(wrapped, range)]));
                ("multiply", Some(wrapped), failures)
            }
            BinaryOp::Shl => {
                let count = self.out.by_constant(BinaryOp::And, right.0, 63);
                let wrapped = self.out.binary(op, left.0, count);
                let back = self.out.binary(BinaryOp::Shr, wrapped, count);
                let mut failures =
                    vec![self.out.binary(BinaryOp::Ne, back, left.0), self.any_large(&[(wrapped, range)])];
                failures.extend((right.1.high > 63).then(|| self.out.binary(BinaryOp::Ne, count, right.0)));
                ("shift_left", Some(wrapped), failures)
            }
            _ => {
                let routine = match op {
                    BinaryOp::Div => "floor_divide",
                    BinaryOp::Rem => "modulo",
                    BinaryOp::And => "and",
                    BinaryOp::Or => "or",
                    BinaryOp::Xor => "xor",
                    _ => "shift_right",
                };
                (routine, None, vec![self.any_large(&operands)])
            }
        };
        self.choose(
            result,
            &failures,
            |out| early.unwrap_or_else(|| write_direct(out, op, operands)),
            |this| this.call(routine, &[left.0, right.0]),
        );
    }

    /// `a * b % m` and `(a * b + c) % m` go to the runtime whole, which then needs no room for the product.
    fn modular_product(&mut self, inst: Inst, definitions: &Definitions) -> Option<Inst> {
        let Op::Exact(BinaryOp::Rem, dividend, modulus) = inst.op else { return Some(inst) };
        let parts = |value: Value, wanted| match *definitions.of(value)? {
            Op::Exact(op, left, right) if op == wanted => {
                let [first, second] = self.ranges.operands(value);
                Some([(left, first), (right, second)])
            }
            _ => None,
        };
        let orders =
            parts(dividend, BinaryOp::Add).into_iter().flat_map(|[a, b]| [(a.0, Some(b)), (b.0, Some(a))]);
        let mut forms = orders.chain([(dividend, None)]);
        let found = forms.find_map(|(product, added)| Some((product, parts(product, BinaryOp::Mul)?, added)));
        let Some((product, factors @ [(a, _), (b, _)], added)) = found else { return Some(inst) };
        let (result, range) = (inst.results[0], self.ranges.of(product));
        let [whole, divisor] = self.ranges.operands(result);
        let (wrapped, mut failures) = self.product(factors, range);
        let added = added.unwrap_or_else(|| (self.out.int(0), Interval::point(0)));
        failures.push(self.any_large(&[(wrapped, range), added, (modulus, divisor)]));
        let fast = |out: &mut Builder| {
            let sum = out.binary(BinaryOp::Add, wrapped, added.0);
            write_direct(out, BinaryOp::Rem, [(sum, whole), (modulus, divisor)])
        };
        self.choose(result, &failures, fast, |this| {
            this.call("multiply_add_modulo", &[a, b, added.0, modulus])
        });
        None
    }
}
