//! The intrinsics with which the library drives a generator. `stdlib/_intrinsics.py` describes each.

use crate::diagnostics::Span;
use crate::tree::special::Special;
use crate::tree::types::{InstanceId, IntType, Ty, Type};
use crate::tree::{Expr, GeneratorOp, Op, Port};
use crate::typeck::body::Body;
use crate::typeck::program::Fact;

impl Body<'_, '_> {
    pub fn generator_intrinsic(&mut self, intrinsic: Special, args: Vec<Expr>, span: Span) -> Option<Expr> {
        let subject = self.program.denoted_type(args.first()?.ty);
        let instance = if let Type::Generator(id, _) = self.program.types[subject] { Some(id) } else { None };
        let apply = |op, ty| Expr::apply(Op::Generator(op), [args[0].clone()], ty, span);
        Some(match (intrinsic, instance, &args[1..]) {
            (Special::ResultType, _, []) => {
                let result = self.program.final_value(subject).unwrap_or(Ty::OBJECT);
                self.type_value(result, span)
            }
            (Special::NoteSignal, _, []) => {
                self.program.widen_passed(Fact::Signal, subject);
                Expr::none(span)
            }
            (Special::Resume, Some(_), []) => apply(GeneratorOp::Resume, Ty::BOOL),
            (Special::GeneratorState, Some(_), []) => {
                let state = self.program.types.intern(Type::Int(IntType { bits: 32, signed: true }));
                apply(GeneratorOp::State, state)
            }
            (Special::GeneratorName, Some(id), []) => {
                let name =
                    self.program.instances[id].def.map_or("<genexpr>", |def| &self.decls.defs[def].name);
                self.text(name, span)
            }
            (Special::TakePort, Some(id), [port]) => {
                let port = Port::from_name(port.constant_str()?)?;
                apply(GeneratorOp::Take(port), self.program.port_type(id, port))
            }
            (Special::PutPort, Some(id), [port, value]) => {
                let port = Port::from_name(port.constant_str()?)?;
                let value = self.for_port(id, port, value.clone());
                Expr::apply(Op::Generator(GeneratorOp::Put(port)), [args[0].clone(), value], Ty::NONE, span)
            }
            _ => return None,
        })
    }

    /// Values that are passed on are of any type that some generator is sent, so only those that do not suit this
    /// one raise.
    fn for_port(&mut self, id: InstanceId, port: Port, value: Expr) -> Expr {
        self.program.widen_port(id, port, value.ty);
        let wanted = self.program.port_type(id, port);
        self.per_member(value, |this, member| match this.fit(&member, wanted) {
            Some(_) => this.coerce(member, wanted),
            None => this.narrow_checked(member, wanted),
        })
    }
}
