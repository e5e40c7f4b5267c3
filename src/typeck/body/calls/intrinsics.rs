//! The intrinsics for tuples, records and objects. `stdlib/_intrinsics.py` describes each.

use ruff_python_ast::CmpOp;

use super::arguments::Argument;
use crate::diagnostics::Span;
use crate::resolve::Modules;
use crate::tree::special::Special;
use crate::tree::types::{Ty, Type};
use crate::tree::{Expr, Kind, Observation, Op, Test};
use crate::typeck::body::Body;
use crate::typeck::body::expr::Wanted;
use crate::typeck::declare::{FieldDecl, Hook, Member, Scope};
use crate::typeck::program::{Action, Use};

impl Body<'_, '_> {
    pub(super) fn intrinsic(&mut self, intrinsic: Special, args: Vec<Expr>, span: Span) -> Option<Expr> {
        let kinds: Vec<_> = args.iter().map(|arg| self.program.denoted_type(arg.ty)).collect();
        let mut args = args.into_iter();
        let first = args.next()?;
        let mut rest = || args.by_ref().collect::<Vec<_>>();
        Some(match (intrinsic, &kinds[..]) {
            (Special::MapEach, &[_, items, ..]) if self.program.is_hook(items, Hook::Tuple) => {
                self.call_hook(Hook::MapItems, [vec![first], rest()].concat(), span)
            }
            (Special::MapEach, [_, _, ..]) => self.map_each(first, rest(), span),
            (Special::FunctionAddress, _) => {
                let stand_ins = rest().iter().map(|arg| self.placeholder(arg.ty).into()).collect();
                let call = self.call_value(first, stand_ins, None, span);
                let call = match &call.last().kind {
                    Kind::Apply(Op::FromWord, word) => word[0].clone(),
                    _ => call,
                };
                match call.last().kind {
                    Kind::Apply(Op::Call(callee), _) => {
                        Expr::apply(Op::FunctionAddress(callee), [], Ty::WORD, span)
                    }
                    _ if call.ty == Ty::ERROR => call,
                    _ => return None,
                }
            }
            (Special::Ask, [_, _, _]) => {
                let ([name, other], mut steps) = (rest().try_into().ok()?, Vec::new());
                let [own, other] = [first, other].map(|operand| self.hold(operand, &mut steps));
                self.ask(own, name.constant_str()?, &other, Wanted::Value).after(steps)
            }
            (Special::SameObject, [_, _]) => self.same_object(first, rest().pop()?, span),
            (Special::SetFields, [_, _]) => self.set_fields(first, rest().pop()?, span),
            (Special::CopyFields, [_, _, _, ..]) => self.copy_fields(first, rest(), span),
            (Special::FieldValues, [_, _]) => self.record_values(first, rest()[0].constant_str()?),
            (Special::FieldNames, &[ty, _]) => {
                let fields = self.program.record_fields(ty, rest()[0].constant_str()?).into_iter();
                let names = fields
                    .map(|field| self.text(&self.program.field_decl(field).name.clone(), span))
                    .collect();
                self.tuple_of(names, span)
            }
            (Special::EnumMembers, &[ty]) => self.enum_members(ty, span),
            (Special::EnumMembers, &[ty, _]) => self.named_members(ty, span)?,
            (Special::Visit, &[_, result, _, ..]) => self.visit(first, result, rest().split_off(1), span),
            (Special::VisitOrRaise, &[Ty::ANY, result, _, _, ..]) => {
                let mut rest = rest().split_off(1);
                let usage = Use::Visit(rest.remove(0).constant_str()?.into());
                self.use_any(first, usage, rest, result, span)
            }
            (Special::View, &[_, ty]) => self.viewed_as(first, ty),
            (Special::VisitAttribute, [_, _, _, ..]) => self.visit_attribute(first, rest(), span),
            (Special::Attributes, &[_, names]) => self.attributes(first, names, span),
            // Python is offered each class that it meets, and not every one can be called.
            (Special::CallFromPython, [_, _])
                if self.decls.modules.has_interpreter && self.program.is_class_value(first.ty) =>
            {
                let given = rest().pop()?;
                let call = self.checked_throughout(|this| this.call_from_python(first, given.clone(), span));
                call.unwrap_or_else(|_| self.library_method(given, "refuse", Vec::new(), span))
            }
            (Special::CallFromPython, [_, _]) => self.call_from_python(first, rest().pop()?, span),
            (Special::Description, [_]) => self.description(first, span),
            (Special::MemberDescription, &[ty, _]) => self.member_description(ty, &rest()[0], span),
            (Special::Mentioned, [_]) => self.mentioned(self.scope().module, first.constant_str()?, span),
            (Special::RestoreFields, [_, _]) => {
                let state = rest().pop()?;
                let restore = self.checked_throughout(|this| this.restore_fields(&first, &state, span));
                restore
                    .unwrap_or_else(|_| self.raise_type_error("this compiled object cannot be rebuilt", span))
            }
            (Special::StoredNames, &[ty]) => self.stored_names(ty, span),
            (Special::UseMember, [_, _, _]) => {
                let [index, given] = rest().try_into().ok()?;
                self.use_member(&first, &index, &given, span)
            }
            (Special::Reflect, [_, _, ..]) => self.reflect_intrinsic(first.constant_str()?, rest(), span)?,
            (Special::TypeName, [_]) => self.type_name(first),
            (Special::Address, [_]) if self.program.types.is_heap(first.ty) => {
                first.then_apply(Op::Address, Ty::WORD)
            }
            // Equal methods hash alike, whatever their receivers are declared as.
            (Special::Address, [_]) if let Type::Bound(_, name) = &self.program.types[first.ty] => {
                Expr::int((name.len() as i128) << 4, span).after(vec![first])
            }
            (Special::Address, [_]) => Expr::int(i128::from(first.ty.0) << 4, span).after(vec![first]),
            (Special::Zero, &[ty]) => Expr::zero(ty, span),
            (Special::Blank, &[ty]) => Expr::apply(Op::New, [], ty, span),
            (Special::UncheckedCast, &[_, ty]) => first.convert(ty),
            (Special::Propagate, &[ty]) if self.program.is_exception(ty) => first.propagate(),
            (Special::NewItems, &[class, item, _]) => {
                let count = self.coerce(rest().pop()?, Ty::WORD);
                count.then_apply(Op::NewItems(item), self.program.union(&[class, Ty::NONE]))
            }
            (Special::LoadItem, &[_, item, _]) => {
                let index = self.coerce(rest().pop()?, Ty::WORD);
                Expr::apply(Op::LoadItem, [first, index], item, span)
            }
            (Special::StoreItem, &[_, item, _, _]) => {
                let [_, index, value] = rest().try_into().ok()?;
                Expr::apply(
                    Op::StoreItem,
                    [first, self.coerce(index, Ty::WORD), self.coerce(value, item)],
                    Ty::NONE,
                    span,
                )
            }
            (Special::LoadRaw, &[ty, _, _]) if self.program.types.is_number(ty) => {
                let stored = if ty == Ty::INT { Ty::WORD } else { ty };
                Expr::apply(Op::LoadRaw, self.with_words(rest(), &[0, 1]), stored, span).promoted()
            }
            (Special::StoreRaw, &[_, _, ty]) if self.program.types.is_number(ty) => {
                let words: &[_] = if ty == Ty::INT { &[0, 1, 2] } else { &[0, 1] };
                Expr::apply(
                    Op::StoreRaw,
                    self.with_words([vec![first], rest()].concat(), words),
                    Ty::NONE,
                    span,
                )
            }
            (Special::KeepAlive, [_]) => first.then_apply(Op::KeepAlive, Ty::NONE),
            (Special::Observe, [_, _]) => {
                let observation = match rest()[0].constant_str()? {
                    "address" => Observation::Address,
                    "weak target" => Observation::WeakTarget,
                    "weak reference" => Observation::WeakReference,
                    "retyped" => Observation::Retyped,
                    _ => return None,
                };
                first.then_apply(Op::Observe(observation), Ty::NONE)
            }
            (Special::IsExactly, &[held, ty]) if self.program.types.is_heap(held) => {
                first.then_apply(Op::Test(Test::Exactly(ty)), Ty::BOOL)
            }
            (Special::HasAddress, &[ty]) => Expr::bool(self.program.types.is_heap(ty), span),
            (Special::CopyItems, &[item, _, _, _, _, _]) => {
                Expr::apply(Op::CopyItems(item), self.with_words(rest(), &[1, 3, 4]), Ty::NONE, span)
            }
            (Special::MoveItems, &[item, _, _, _, _, _]) => {
                Expr::apply(Op::MoveItems(item), self.with_words(rest(), &[1, 3, 4]), Ty::NONE, span)
            }
            _ => return None,
        })
    }

    fn with_words(&mut self, operands: Vec<Expr>, places: &[usize]) -> Vec<Expr> {
        let convert =
            |(at, operand)| if places.contains(&at) { self.coerce(operand, Ty::WORD) } else { operand };
        operands.into_iter().enumerate().map(convert).collect()
    }

    fn set_fields(&mut self, record: Expr, values: Expr, span: Span) -> Expr {
        let mut steps = Vec::new();
        let record = self.hold(record, &mut steps);
        let values = self.tuple_items(values, &mut steps);
        for (field, value) in self.program.record_fields(record.ty, "stored").into_iter().zip(values) {
            steps.push(self.store_field(record.clone(), field, value, span));
        }
        Expr::statements(steps, span)
    }

    /// `rest` is the source, the function that copies a value, and more arguments for that.
    fn copy_fields(&mut self, made: Expr, rest: Vec<Expr>, span: Span) -> Expr {
        let mut steps = Vec::new();
        let made = self.hold(made, &mut steps);
        let mut args = self.hold_arguments(rest.into_iter().map(Argument::from).collect(), &mut steps);
        let (source, function) = (args[0].value.clone(), args.remove(1).value);
        for field in self.program.own_fields(made.ty) {
            let ty = self.program.field_type(field);
            args[0] = source.clone().then_apply(Op::Field(field), ty).into();
            if &*self.program.field_decl(field).name == FieldDecl::TABLE {
                args[0] = self.call_hook(Hook::TableCopy, vec![args[0].value.clone()], span).into();
            }
            let value = self.call_value(function.clone(), args.clone(), None, span);
            let value = self.coerce(value, ty);
            let store = self.store_field(made.clone(), field, value, span);
            let is_set = source.clone().then_apply(Op::FieldIsSet(field), Ty::BOOL);
            steps.push(if self.program.field_decl(field).tracked {
                Expr::when(is_set, store)
            } else {
                store
            });
        }
        Expr::statements(steps, span)
    }

    fn map_each(&mut self, function: Expr, mut rest: Vec<Expr>, span: Span) -> Expr {
        let mut steps = Vec::new();
        let items = self.tuple_items(rest.remove(0), &mut steps);
        let extra = self.hold_arguments(rest.into_iter().map(Argument::from).collect(), &mut steps);
        let call = |item: Expr| {
            let args = [item.into()].into_iter().chain(extra.iter().cloned()).collect();
            self.call_value(function.clone(), args, None, span)
        };
        let results = items.into_iter().map(call).collect();
        self.tuple_of(results, span).after(steps)
    }

    /// One attribute, or a tuple of several; each name may be dotted. `object` is a parameter.
    pub fn attributes(&mut self, object: Expr, names: Ty, span: Span) -> Expr {
        let all = self.program.types.parts(names);
        let read = |name: Ty| {
            let path = self.program.show(name);
            let program = Scope::of(Modules::ENTRY);
            self.in_scope(program, true, |this| {
                path.split('.').fold(object.clone(), |value, name| this.attribute(value, (name, span)))
            })
        };
        let mut values: Vec<_> = all.into_iter().map(read).collect();
        if values.len() == 1 { values.remove(0) } else { self.tuple_of(values, span) }
    }

    /// `rest` is the name, the function, then its further arguments. Gives `None` if there is no such attribute.
    fn visit_attribute(&mut self, object: Expr, rest: Vec<Expr>, span: Span) -> Expr {
        let mut steps = Vec::new();
        let object = self.hold(object, &mut steps);
        let rest = self.hold_arguments(rest.into_iter().map(Argument::from).collect(), &mut steps);
        let mut result = Expr::none(span);
        for name in self
            .program
            .member_names(self.side(), object.ty)
            .into_iter()
            .filter(|name| !name.starts_with('_'))
        {
            if self
                .find_member(object.ty, &name)
                .is_some_and(|found| !matches!(found.member, Member::Method(_)))
            {
                let known = self.text(&name, span);
                let is_named = self.compare(CmpOp::Eq, rest[0].value.clone(), known, span);
                let args = [self.attribute(object.clone(), (&name, span)).into()]
                    .into_iter()
                    .chain(rest[2..].iter().cloned())
                    .collect();
                let visited = self.call_value(rest[1].value.clone(), args, None, span);
                let ty = self.program.union(&[visited.ty, result.ty]);
                result = Expr::choose(is_named, visited, result, ty);
            }
        }
        result.after(steps)
    }

    /// `rest` is the function, then its further arguments.
    pub fn visit(&mut self, value: Expr, result: Ty, rest: Vec<Expr>, span: Span) -> Expr {
        let mut steps = Vec::new();
        let value = self.hold(value, &mut steps);
        let rest = self.hold_arguments(rest.into_iter().map(Argument::from).collect(), &mut steps);
        let visit = |this: &mut Self, member: Expr| {
            if this.is_polymorphic(&member)
                || this.program.types.is_gradual(member.ty) && !this.is_exact(&member)
            {
                return this.dispatch(member, Action::Visit, rest.clone(), result, span);
            }
            let args = [member.into()].into_iter().chain(rest[1..].iter().cloned()).collect();
            let value = this.call_value(rest[0].value.clone(), args, Some(result), span);
            this.coerce(value, result)
        };
        self.per_member(value, visit).after(steps)
    }
}
