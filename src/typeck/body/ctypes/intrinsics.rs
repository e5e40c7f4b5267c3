//! The intrinsics of `ctypes`. `stdlib/_ctypes/intrinsics.py` describes each.

use std::rc::Rc;

use crate::c_abi::{Prototype, Shape, Stub};
use crate::diagnostics::Span;
use crate::effect::Effect;
use crate::tree::special::Special;
use crate::tree::types::{Name, Ty, Type};
use crate::tree::{Expr, Op, Primitive};
use crate::typeck::body::Body;
use crate::typeck::declare::{CType, Hook};
use crate::typeck::program::Fact;

impl Body<'_, '_> {
    pub(in crate::typeck::body) fn c_intrinsic(
        &mut self,
        intrinsic: Special,
        args: Vec<Expr>,
        span: Span,
    ) -> Option<Expr> {
        let kinds: Vec<_> = args.iter().map(|arg| self.program.denoted_type(arg.ty)).collect();
        let word = self.program.types.intern(Type::UINT64);
        Some(match (intrinsic, &kinds[..]) {
            (Special::CIs, &[ty, _]) => Expr::bool(self.has_c_code(ty, args[1].constant_str()?), span),
            (Special::CSize | Special::CAlignment, &[ty]) => {
                let extent = self.decls.c_extent(&self.program.c_type(ty)?).ok()?;
                Expr::int(
                    if intrinsic == Special::CSize { extent.size } else { extent.alignment }.into(),
                    span,
                )
            }
            (Special::CFields, &[record]) => {
                let layout = self.decls.c_layout(self.program.types.class_of(record)?).ok()?;
                let keys = layout.fields.iter().map(|field| self.c_key(field.name.clone(), span)).collect();
                self.tuple_of(keys, span)
            }
            (Special::CStoreField, &[record, key, _]) => {
                let field = self.program.c_field(record, &self.c_name(key)?)?;
                let [record, _, value] = args.try_into().ok()?;
                self.use_c_field(record, &field, Some(value), span)
            }
            (Special::CKey, [_]) => match args[0].constant_str() {
                Some(name) => self.c_key(name.into(), span),
                None => self.computed_symbol(span),
            },
            (Special::CName, &[key]) => self.text(&self.c_name(key)?, span),
            (Special::CNumber, &[key]) => Expr::int(self.program.symbol_number(key) as i128, span),
            (Special::CAddress, &[key, _, is_optional]) => {
                let (symbol, is_data) = (self.c_name(key)?.to_string(), args[1].known_truth()?);
                let stub = Stub::Address { symbol, is_data, is_optional: is_optional != Ty::NONE };
                through(stub, Effect::Pure, Vec::new(), word, span)
            }
            (Special::CNote, &[key, _, held]) => {
                let fact = self.c_setting(key, &args[1])?;
                self.program.note_c_setting(fact, held);
                Expr::none(span)
            }
            (Special::CNoted, &[key, _]) => {
                let fact = self.c_setting(key, &args[1])?;
                let Some(noted) = self.program.c_settings(fact) else { return Some(Expr::error(span)) };
                let noted = noted.into_iter().map(|ty| self.type_value(ty, span)).collect();
                self.tuple_of(noted, span)
            }
            (Special::CCall, &[_, result, ..]) => self.call_c(args.try_into().ok()?, result, span)?,
            (Special::CCallback, &[result, params, _, _]) => {
                let params = self.program.types.parts(params).into_iter().map(|ty| self.passed_shape(ty));
                let prototype =
                    Prototype { params: params.collect::<Option<_>>()?, result: self.passed_shape(result) };
                let [.., enter, callback]: [Expr; 4] = args.try_into().ok()?;
                let (operands, slot) =
                    (vec![self.coerce(enter, Ty::WORD), callback], self.program.hook_type(Hook::CSlot, &[]));
                through(
                    Stub::Callback(prototype),
                    Effect::Writes,
                    operands,
                    self.program.union(&[slot, Ty::NONE]),
                    span,
                )
            }
            _ => return None,
        })
    }

    fn has_c_code(&self, ty: Ty, codes: &str) -> bool {
        let Some(c_type) = self.program.c_type(ty) else { return false };
        let code = self.decls.c_code(&c_type);
        let is_plain = !"*[&{".contains(code) && !self.program.is_own_class(ty);
        codes.contains(code)
            || codes.contains('.')
            || codes.contains('=') && is_plain
            || codes.contains('!') && self.decls.c_shape(&c_type).is_some_and(|shape| shape.holds_pointer())
            || codes.contains('~') && matches!(c_type, CType::Swapped(_))
    }

    fn c_key(&mut self, name: Name, span: Span) -> Expr {
        let key = self.program.types.intern(Type::Keyword(name));
        self.type_value(key, span)
    }

    pub(super) fn c_name(&self, key: Ty) -> Option<Name> {
        if let Type::Keyword(name) = &self.program.types[key] { Some(name.clone()) } else { None }
    }

    fn c_setting(&mut self, function: Ty, attribute: &Expr) -> Option<Fact> {
        Some(Fact::Setting(
            function,
            self.program.types.intern(Type::Keyword(attribute.constant_str()?.into())),
        ))
    }

    /// Of a C type, or of its instance. An array is passed as its address.
    fn passed_shape(&mut self, ty: Ty) -> Option<Shape> {
        let instance = self.program.denoted_type(ty);
        match self.program.c_type(instance)? {
            CType::Array(..) => Some(Shape::Pointer),
            other => self.decls.c_shape(&other),
        }
    }

    fn call_c(
        &mut self,
        [target, _, place, declared, passed]: [Expr; 5],
        result: Ty,
        span: Span,
    ) -> Option<Expr> {
        let (word, mut steps) = (self.program.types.intern(Type::UINT64), Vec::new());
        let key = self.program.denoted_type(target.ty);
        let symbol = self.c_name(key).map(|name| name.to_string());
        let mut prototype = Prototype { result: self.passed_shape(result), params: Vec::new() };
        let mut operands = Vec::from_iter(symbol.is_none().then_some(target));
        operands.extend(matches!(prototype.result, Some(Shape::Record(_))).then_some(place));
        for argument in self.tuple_items(passed, &mut steps) {
            let [kind, bits, _] = self.tuple_items(argument, &mut steps).try_into().ok()?;
            prototype.params.push(self.passed_shape(kind.ty)?);
            operands.push(bits);
        }
        let fixed = Some(self.program.types.parts(declared.ty).len())
            .filter(|it| (1..prototype.params.len()).contains(it));
        let operands = operands.into_iter().map(|operand| self.coerce(operand, word)).collect();
        Some(
            through(Stub::Call { symbol, prototype, fixed }, Effect::RunsPython, operands, word, span)
                .after(steps),
        )
    }
}

fn through(stub: Stub, effect: Effect, operands: Vec<Expr>, result: Ty, span: Span) -> Expr {
    let engine = Some("ctypes".into());
    let primitive =
        Primitive { symbol: stub.symbol(), effect, engine, stub: Some(stub), ..Primitive::default() };
    Expr::apply(Op::Primitive(Rc::new(primitive)), operands, result, span)
}
