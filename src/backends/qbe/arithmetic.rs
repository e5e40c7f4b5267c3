//! Arithmetic and conversions, on registers of 32 and 64 bits only.

use super::function::Body;
use super::{class, width};
use crate::ir::{BinaryOp, Scalar, UnaryOp, Value};

fn is_narrow(scalar: Scalar) -> bool {
    matches!(width(scalar), 'b' | 'h')
}

fn mnemonic(op: BinaryOp, scalar: Scalar, signed: bool) -> String {
    let sign = if scalar.is_float() {
        ""
    } else if signed {
        "s"
    } else {
        "u"
    };
    let unsigned = if sign == "u" { "u" } else { "" };
    match op {
        BinaryOp::Add => "add".into(),
        BinaryOp::Sub => "sub".into(),
        BinaryOp::Mul => "mul".into(),
        BinaryOp::Div => format!("{unsigned}div"),
        BinaryOp::Rem => format!("{unsigned}rem"),
        BinaryOp::And => "and".into(),
        BinaryOp::Or => "or".into(),
        BinaryOp::Xor => "xor".into(),
        BinaryOp::Shl => "shl".into(),
        BinaryOp::Shr => if signed { "sar" } else { "shr" }.into(),
        BinaryOp::Eq => format!("ceq{}", class(scalar)),
        BinaryOp::Ne => format!("cne{}", class(scalar)),
        BinaryOp::Lt => format!("c{sign}lt{}", class(scalar)),
        BinaryOp::Le => format!("c{sign}le{}", class(scalar)),
    }
}

impl Body<'_, '_> {
    /// The value as a whole word.
    pub fn extended(&mut self, value: Value, signed: bool) -> String {
        let (scalar, name) = (self.function.values[value], self.name(value));
        if signed && matches!(scalar, Scalar::I8 | Scalar::I16) {
            self.temporary('w', &format!("exts{} {name}", width(scalar)))
        } else {
            name
        }
    }

    /// An integer as 64 bits.
    fn widened(&mut self, value: Value, signed: bool) -> String {
        let word = self.extended(value, signed);
        if class(self.function.values[value]) == 'l' {
            return word;
        }
        self.temporary('l', &format!("ext{}w {word}", if signed { 's' } else { 'u' }))
    }

    /// Assigns what may have stray bits above the result's own.
    pub fn assign_narrowed(&mut self, result: Value, text: &str) {
        let scalar = self.function.values[result];
        if !is_narrow(scalar) {
            return self.assign(result, text);
        }
        let word = self.temporary('w', text);
        self.assign(result, &format!("extu{} {word}", width(scalar)));
    }

    pub fn binary(&mut self, op: BinaryOp, signed: bool, operands: [Value; 2], result: Value) {
        let minds_sign =
            matches!(op, BinaryOp::Div | BinaryOp::Rem | BinaryOp::Shr | BinaryOp::Lt | BinaryOp::Le);
        let [left, right] = operands.map(|operand| self.extended(operand, signed && minds_sign));
        let text = format!("{} {left}, {right}", mnemonic(op, self.function.values[operands[0]], signed));
        if op.compares()
            && self.function.values[operands[0]].is_float()
            && self.emitter.program.machine.arch == "aarch64"
        {
            // QBE 1.2 would branch on the opposite comparison, which is not the same for a nan.
            let holds = self.temporary('w', &text);
            self.assign(result, &format!("and {holds}, 1"));
        } else if op.compares() || matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) {
            self.assign(result, &text);
        } else {
            self.assign_narrowed(result, &text);
        }
    }

    pub fn overflowing(&mut self, op: BinaryOp, operands: [Value; 2], results: &[Value]) {
        let scalar = self.function.values[operands[0]];
        let [left, right] = operands.map(|operand| self.widened(operand, true));
        let exact = self.temporary('l', &format!("{} {left}, {right}", mnemonic(op, scalar, true)));
        self.assign_narrowed(results[0], &format!("copy {exact}"));
        if scalar != Scalar::I64 {
            let wrapped = self.widened(results[0], true);
            return self.assign(results[1], &format!("cnel {wrapped}, {exact}"));
        }
        if op == BinaryOp::Mul {
            // Factors of 32 bits cannot overflow.
            let [a, b] =
                [&left, &right].map(|factor| self.temporary('l', &format!("add {factor}, 2147483648")));
            let either = self.temporary('l', &format!("or {a}, {b}"));
            let high = self.temporary('l', &format!("shr {either}, 32"));
            let call = format!("call $post_qbe_product_overflows(l {left}, l {right})");
            return self.branch(
                &high,
                |this| this.assign_narrowed(results[1], &call),
                |this| this.assign(results[1], "copy 0"),
            );
        }
        // The result's sign is wrong when it differs from the left operand's, although the right one's did not ask for that.
        let changed = self.temporary('l', &format!("xor {left}, {exact}"));
        let unasked = self
            .temporary('l', &format!("xor {right}, {}", if op == BinaryOp::Add { &exact } else { &left }));
        let both = self.temporary('l', &format!("and {changed}, {unasked}"));
        self.assign(results[1], &format!("csltl {both}, 0"));
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value, result: Value) {
        let (from, name) = (self.function.values[value], self.name(value));
        let is_single = from == Scalar::F32;
        let text = match op {
            UnaryOp::Not => format!("xor {name}, 1"),
            UnaryOp::Neg | UnaryOp::Abs => {
                let (integer, sign) = if is_single { ('w', i64::from(i32::MIN)) } else { ('l', i64::MIN) };
                let bits = self.temporary(integer, &format!("cast {name}"));
                let change = if op == UnaryOp::Neg {
                    format!("xor {bits}, {sign}")
                } else {
                    format!("and {bits}, {}", !sign)
                };
                format!("cast {}", self.temporary(integer, &change))
            }
            UnaryOp::Sqrt => {
                format!("call $sqrt{}({} {name})", if is_single { "f" } else { "" }, class(from))
            }
            UnaryOp::BitCast if class(from) != class(self.function.values[result]) => format!("cast {name}"),
            UnaryOp::Unlikely | UnaryOp::BitCast => format!("copy {name}"),
            UnaryOp::Convert { signed } => return self.convert(value, result, signed),
        };
        self.assign(result, &text);
    }

    fn convert(&mut self, value: Value, result: Value, signed: bool) {
        let (from, to, name) = (self.function.values[value], self.function.values[result], self.name(value));
        let text = match (from.is_float(), to.is_float()) {
            _ if from == to => format!("copy {name}"),
            _ if to == Scalar::Bool => format!("cne{} {name}, 0", class(from)),
            (true, true) => format!("{} {name}", if to == Scalar::F64 { "exts" } else { "truncd" }),
            (true, false) => {
                // A signed 64-bit integer holds every narrower result.
                let sign = if signed || class(to) == 'w' { 's' } else { 'u' };
                format!("copy {}", self.temporary('l', &format!("{}to{sign}i {name}", class(from))))
            }
            (false, true) => {
                let sign = if signed || class(from) == 'w' { 's' } else { 'u' };
                format!("{sign}ltof {}", self.widened(value, signed))
            }
            (false, false) if class(to) == 'l' => format!("copy {}", self.widened(value, signed)),
            (false, false) => format!("copy {}", self.extended(value, signed)),
        };
        self.assign_narrowed(result, &text);
    }
}
