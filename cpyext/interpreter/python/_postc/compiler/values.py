"""Generating code for expressions."""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler.assembler import Label
from _postc.compiler.emitter import POSITIVE, TO_TUPLE, WRAP_YIELDED, Emitter, Slot
from _postc.compiler.scopes import FUNCTION, INLINE, MODULE, NOUNS

_ORDER = "Add BitAnd FloorDiv LShift MatMult Mult Mod BitOr Pow RShift Sub Div BitXor"
OPERATORS = {name: number for number, name in enumerate(_ORDER.split())}
# The low bits of COMPARE_OP's argument say for which orderings it holds.
COMPARISONS = {
    "Lt": ("COMPARE_OP", 2),
    "LtE": ("COMPARE_OP", 26),
    "Eq": ("COMPARE_OP", 40),
    "NotEq": ("COMPARE_OP", 55),
    "Gt": ("COMPARE_OP", 68),
    "GtE": ("COMPARE_OP", 92),
    "Is": ("IS_OP", 0),
    "IsNot": ("IS_OP", 1),
    "In": ("CONTAINS_OP", 0),
    "NotIn": ("CONTAINS_OP", 1),
}
_UNARY = {
    "USub": ("UNARY_NEGATIVE", 0),
    "Not": ("UNARY_NOT", 0),
    "Invert": ("UNARY_INVERT", 0),
    "UAdd": ("CALL_INTRINSIC_1", POSITIVE),
}
_VERBS = {_ast.Load: "LOAD", _ast.Store: "STORE", _ast.Del: "DELETE"}
_GATHERERS = {
    _ast.ListComp: ("<listcomp>", "BUILD_LIST", "LIST_APPEND"),
    _ast.SetComp: ("<setcomp>", "BUILD_SET", "SET_ADD"),
    _ast.DictComp: ("<dictcomp>", "BUILD_MAP", "MAP_ADD"),
    _ast.GeneratorExp: ("<genexpr>", "", ""),
}
_NOT_CONSTANT: Any = object()
_TOP_LEVEL_AWAIT = 0x2000


def constant_value(node: Any) -> Any:
    kind = type(node)
    if kind is _ast.Constant:
        return node.value
    if kind is _ast.UnaryOp and type(node.op) is _ast.USub:
        value = constant_value(node.operand)
        return -value if type(value) in (int, float, complex) else _NOT_CONSTANT
    if kind is _ast.Tuple and type(node.ctx) is _ast.Load:
        items = tuple(map(constant_value, node.elts))
        return _NOT_CONSTANT if any([item is _NOT_CONSTANT for item in items]) else items
    return _NOT_CONSTANT


def _has_star(items: list[Any]) -> bool:
    return _ast.Starred in map(type, items)


class ValueGenerator(Emitter):
    def jump_if(self, test: Any, outcome: bool, target: Label) -> None:
        """The target is further on. Each operand's truth is asked just once."""
        kind = type(test)
        if kind is _ast.UnaryOp and type(test.op) is _ast.Not:
            self.jump_if(test.operand, not outcome, target)
        elif kind is _ast.BoolOp:
            decisive, after = type(test.op) is _ast.Or, Label()
            for value in test.values[:-1]:
                self.jump_if(value, decisive, target if decisive == outcome else after)
            self.jump_if(test.values[-1], outcome, target)
            self.place(after)
        else:
            self.visit(test)
            self.emit("POP_JUMP_IF_TRUE" if outcome else "POP_JUMP_IF_FALSE", target)

    def visit_Constant(self, node: Any) -> None:
        self.constant(node.value)

    def visit_Name(self, node: Any) -> None:
        if node.id == "__debug__":
            self.constant(not self.optimize)
        else:
            self.access(_VERBS[type(node.ctx)], node.id)

    def visit_NamedExpr(self, node: Any) -> None:
        self.visit(node.value)
        self.emit("COPY", 1)
        self.visit(node.target)

    def visit_Starred(self, node: Any) -> None:
        is_target = type(node.ctx) is _ast.Store
        self.fail(
            node,
            "starred assignment target must be in a list or tuple"
            if is_target
            else "can't use starred expression here",
        )

    def visit_BoolOp(self, node: Any) -> None:
        end, jump = Label(), "POP_JUMP_IF_TRUE" if type(node.op) is _ast.Or else "POP_JUMP_IF_FALSE"
        for value in node.values[:-1]:
            self.visit(value)
            self.emit_all(("COPY", 1), (jump, end), "POP_TOP")
        self.visit(node.values[-1])
        self.place(end)

    def visit_BinOp(self, node: Any) -> None:
        self.visit_all((node.left, node.right))
        self.emit("BINARY_OP", OPERATORS[type(node.op).__name__])

    def visit_UnaryOp(self, node: Any) -> None:
        if (value := constant_value(node)) is not _NOT_CONSTANT:
            return self.constant(value)
        self.visit(node.operand)
        self.emit(*_UNARY[type(node.op).__name__])

    def visit_IfExp(self, node: Any) -> None:
        otherwise, end = Label(), Label()
        self.jump_if(node.test, False, otherwise)
        self.visit(node.body)
        self.emit("JUMP", end)
        self.place(otherwise)
        self.visit(node.orelse)
        self.place(end)

    def visit_Compare(self, node: Any) -> None:
        failed, end = Label(), Label()
        self.visit(node.left)
        for operator, right in zip(node.ops[:-1], node.comparators):
            self.visit(right)
            self.emit_all(("SWAP", 2), ("COPY", 2), COMPARISONS[type(operator).__name__])
            self.emit_all(("COPY", 1), ("POP_JUMP_IF_FALSE", failed), "POP_TOP")
        self.visit(node.comparators[-1])
        self.emit(*COMPARISONS[type(node.ops[-1]).__name__])
        if len(node.ops) > 1:
            self.emit("JUMP", end)
            self.place(failed)
            self.emit_all(("SWAP", 2), "POP_TOP")
            self.place(end)

    def visit_Attribute(self, node: Any) -> None:
        verb = _VERBS[type(node.ctx)]
        if verb == "STORE" and node.attr == "__debug__":
            self.fail(node, "cannot assign to __debug__")
        self.visit(node.value)
        self.line = node.end_lineno or self.line
        self.emit(f"{verb}_ATTR", self.name_number(node.attr) << (verb == "LOAD"))

    def visit_Subscript(self, node: Any) -> None:
        self.visit_all((node.value, node.slice))
        self.emit(f"{_VERBS[type(node.ctx)].replace('LOAD', 'BINARY')}_SUBSCR")

    def visit_or_none(self, node: Any) -> None:
        self.constant(None) if node is None else self.visit(node)

    def visit_Slice(self, node: Any) -> None:
        parts = [node.lower, node.upper] + [node.step] * (node.step is not None)
        for part in parts:
            self.visit_or_none(part)
        self.emit("BUILD_SLICE", len(parts))

    def visit_JoinedStr(self, node: Any) -> None:
        self.visit_all(node.values)
        if len(node.values) != 1:
            self.emit("BUILD_STRING", len(node.values))

    def visit_FormattedValue(self, node: Any) -> None:
        has_spec = node.format_spec is not None
        self.visit_all([node.value] + [node.format_spec] * has_spec)
        conversion = 0 if node.conversion < 0 else " sra".index(chr(node.conversion))
        self.emit("FORMAT_VALUE", conversion | 4 * has_spec)

    # Displays.

    def gather(self, items: list[Any], kind: str, pushed: int = 0) -> None:
        """`pushed` items are on the stack already."""
        if not _has_star(items):
            self.visit_all(items)
            return self.emit(f"BUILD_{kind}", pushed + len(items))
        self.emit("BUILD_SET" if kind == "SET" else "BUILD_LIST", pushed)
        add, extend = ("SET_ADD", "SET_UPDATE") if kind == "SET" else ("LIST_APPEND", "LIST_EXTEND")
        for item in items:
            self.visit(item.value if type(item) is _ast.Starred else item)
            self.emit(extend if type(item) is _ast.Starred else add, 1)
        if kind == "TUPLE":
            self.emit("CALL_INTRINSIC_1", TO_TUPLE)

    def unpack(self, node: Any, count: int, stars: list[int]) -> None:
        if not stars:
            return self.emit("UNPACK_SEQUENCE", count)
        if stars[0] > 0xFF:
            self.fail(node, "too many expressions in star-unpacking assignment")
        self.emit("UNPACK_EX", stars[0] | count - stars[0] - 1 << 8)

    def visit_List(self, node: Any) -> None:
        items, context = node.elts, type(node.ctx)
        if context is _ast.Store:
            stars = [at for at, item in enumerate(items) if type(item) is _ast.Starred]
            if len(stars) > 1:
                self.fail(node, "multiple starred expressions in assignment")
            self.unpack(node, len(items), stars)
            self.visit_all([item.value if type(item) is _ast.Starred else item for item in items])
        elif context is _ast.Del:
            self.visit_all(items)
        elif (value := constant_value(node)) is not _NOT_CONSTANT:
            self.constant(value)
        else:
            self.gather(items, type(node).__name__.upper())

    visit_Tuple = visit_List

    def visit_Set(self, node: Any) -> None:
        self.gather(node.elts, "SET")

    def build_dict(self, keys: list[Any], values: list[Any], merge: str) -> None:
        """A key is a node, a keyword's name, or None before a mapping to merge."""
        has_dict, count = False, 0
        for key, value in zip(keys, values):
            if key is not None:
                self.constant(key) if isinstance(key, str) else self.visit(key)
                self.visit(value)
                count += 1
                continue
            if count or not has_dict:
                self.emit_all(("BUILD_MAP", count), *[(merge, 1)] * has_dict)
            self.visit(value)
            self.emit(merge, 1)
            has_dict, count = True, 0
        if count or not has_dict:
            self.emit_all(("BUILD_MAP", count), *[(merge, 1)] * has_dict)

    def visit_Dict(self, node: Any) -> None:
        self.build_dict(node.keys, node.values, "DICT_UPDATE")

    # Calls.

    def call_with(self, args: list[Any], keywords: list[Any], pushed: int = 0) -> None:
        names = [keyword.arg for keyword in keywords]
        for at, keyword in enumerate(keywords):
            if keyword.arg == "__debug__":
                self.fail(keyword, "cannot assign to __debug__")
            if keyword.arg is not None and keyword.arg in names[:at]:
                self.fail(keyword, f"keyword argument repeated: {keyword.arg}")
        values = [keyword.value for keyword in keywords]
        if not _has_star(args) and None not in names:
            self.visit_all(args + values)
            if names:
                self.emit("KW_NAMES", self.constant_number(tuple(names)))
            return self.emit("CALL", pushed + len(args) + len(names))
        if pushed == 0 and len(args) == 1 and _has_star(args):
            self.visit(args[0].value)
        else:
            self.gather(args, "TUPLE", pushed)
        if names:
            self.build_dict(names, values, "DICT_MERGE")
        self.emit("CALL_FUNCTION_EX", int(bool(names)))

    def visit_Call(self, node: Any) -> None:
        is_plain = not _has_star(node.args) and all([keyword.arg for keyword in node.keywords])
        if type(node.func) is _ast.Attribute and is_plain:
            self.visit(node.func.value)
            self.line = node.func.end_lineno or self.line
            self.emit("LOAD_ATTR", self.name_number(node.func.attr) << 1 | 1)
        else:
            self.emit("PUSH_NULL")
            self.visit(node.func)
        self.call_with(node.args, node.keywords)

    def defaults(self, args: Any) -> int:
        """Says which it has pushed, as MAKE_FUNCTION takes that."""
        named = {
            self.private(each.arg): value
            for each, value in zip(args.kwonlyargs, args.kw_defaults)
            if value
        }
        if args.defaults:
            self.gather(args.defaults, "TUPLE")
        if named:
            self.build_dict(list(named), list(named.values()), "")
        return bool(args.defaults) | 2 * bool(named)

    def visit_Lambda(self, node: Any) -> None:
        parts = self.defaults(node.args)
        self.begin(node, "<lambda>", node.lineno)
        self.constant_number(None)
        self.visit(node.body)
        self.emit("RETURN_VALUE")
        self.make_function(self.finish(node.args), parts)

    # Suspending.

    def yield_top(self) -> None:
        if self.unit.scope.is_coroutine:
            self.emit("CALL_INTRINSIC_1", WRAP_YIELDED)
        self.emit_all("YIELD_VALUE", ("RESUME", 1))

    def delegate(self, is_awaiting: bool = True) -> None:
        """Runs the iterator that is on the stack to its end, and leaves its result."""
        thrown, end = Label(), Label()
        self.constant(None)
        again = self.place(Label())
        self.emit("SEND", end)
        self.guard(thrown)
        self.emit_all(
            "YIELD_VALUE",
            "POP_BLOCK",
            ("RESUME", 2 + is_awaiting),
            ("JUMP_BACKWARD_NO_INTERRUPT", again),
        )
        self.place(thrown)
        self.emit("CLEANUP_THROW")
        self.place(end)
        self.emit("END_SEND")

    def await_top(self, source: int = 0) -> None:
        self.emit("GET_AWAITABLE", source)
        self.delegate()

    def require_async(self, node: Any, what: str) -> None:
        scope = self.unit.scope
        if scope.kind == MODULE and self.flags & _TOP_LEVEL_AWAIT:
            return
        if scope.kind != FUNCTION and what == "'await'":
            self.fail(node, "'await' outside function")
        if scope.kind != FUNCTION or not scope.is_coroutine:
            is_looping = self.scope.kind == INLINE or type(node) in NOUNS
            self.fail(
                node,
                "asynchronous comprehension outside of an asynchronous function"
                if is_looping
                else f"{what} outside async function",
            )

    def visit_Await(self, node: Any) -> None:
        self.require_async(node, "'await'")
        self.visit(node.value)
        self.await_top()

    def visit_Yield(self, node: Any) -> None:
        if self.unit.scope.kind != FUNCTION:
            self.fail(node, "'yield' outside function")
        self.visit_or_none(node.value)
        if type(node) is _ast.Yield:
            return self.yield_top()
        if self.unit.scope.is_coroutine:
            self.fail(node, "'yield from' inside async function")
        self.emit("GET_YIELD_FROM_ITER")
        self.delegate(False)

    visit_YieldFrom = visit_Yield

    # Loops.

    def begin_loop(self, is_async: bool, end: Label) -> Label:
        """The iterator is on the stack. Pushes the next item, and gives the place to return to."""
        start = self.place(Label())
        if is_async:
            self.guard(end)
            self.emit("GET_ANEXT")
            self.delegate()
            self.emit("POP_BLOCK")
        else:
            self.emit("FOR_ITER", end)
        return start

    def end_loop(self, is_async: bool, start: Label, end: Label) -> None:
        self.emit("JUMP", start)
        self.place(end)
        self.emit("END_ASYNC_FOR" if is_async else "END_FOR")

    def iterate(self, source: Any, is_async: bool) -> None:
        self.visit(source)
        self.emit("GET_AITER" if is_async else "GET_ITER")

    def loop_from(self, node: Any, place: int) -> None:
        """The stack has the result, the outer loops' iterators, and this one's if it is first."""
        if place == len(node.generators):
            self.visit_all([node.key, node.value] if type(node) is _ast.DictComp else [node.elt])
            if add := _GATHERERS[type(node)][2]:
                return self.emit(add, place + 1)
            self.yield_top()
            return self.emit("POP_TOP")
        loop, skip, end = node.generators[place], Label(), Label()
        if loop.is_async:
            self.require_async(node, "")
        if place:
            self.iterate(loop.iter, loop.is_async)
        start = self.begin_loop(loop.is_async, end)
        self.visit(loop.target)
        for test in loop.ifs:
            self.jump_if(test, False, skip)
        self.loop_from(node, place + 1)
        self.place(skip)
        self.end_loop(loop.is_async, start, end)

    def visit_ListComp(self, node: Any) -> None:
        name, build, _ = _GATHERERS[type(node)]
        scope, first = self.scopes[id(node), ""], node.generators[0]
        if scope.kind == INLINE:
            self.emit(build)
            self.iterate(first.iter, first.is_async)
            self.enter_inline(scope)
            self.loop_from(node, 0)
            return self.leave_inline()
        if build and scope.is_coroutine:
            self.require_async(node, "")
        self.begin(node, name, node.lineno)
        self.emit_all(*[build] * bool(build), ("LOAD_FAST", Slot(".0", False)))
        self.loop_from(node, 0)
        self.emit_all(*["RETURN_VALUE"] * bool(build))
        self.make_function(self.finish())
        self.iterate(first.iter, first.is_async)
        # The iterator stands where a method's object would.
        self.emit("CALL", 0)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp
