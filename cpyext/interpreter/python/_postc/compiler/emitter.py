"""What the parts of the code generator share: the code that is being made, and its variables."""

from __future__ import annotations

from typing import Any, NoReturn

from _postc.compiler.assembler import CodeType, Instruction, Label, assemble
from _postc.compiler.scopes import (
    ANNOTATION,
    BY_NAME,
    CLASS,
    FUNCTION,
    GLOBAL,
    INLINE,
    MODULE,
    Analysis,
    Scope,
    mangled,
)
from _postc.compiler.tokens import Source

OPTIMIZED, VARARGS, VARKEYWORDS, NESTED = 3, 4, 8, 0x10
GENERATOR, COROUTINE, ASYNC_GENERATOR = 0x20, 0x80, 0x200
FUTURE_FLAGS = 0x1FE0000
# The arguments of CALL_INTRINSIC_1, and then of CALL_INTRINSIC_2.
PRINT, IMPORT_STAR, STOP_AS_ERROR, WRAP_YIELDED, POSITIVE, TO_TUPLE = range(1, 7)
TYPE_VAR, PARAM_SPEC, TYPE_VAR_TUPLE, GENERIC_BASE, TYPE_ALIAS = range(7, 12)
REGROUP, WITH_BOUND, WITH_CONSTRAINTS, SET_TYPE_PARAMETERS = range(1, 5)


class Slot:
    """A variable's number is known only when its code is whole."""

    def __init__(self, name: str, is_free: bool) -> None:
        self.name, self.is_free = name, is_free


class Unit:
    """One code object."""

    def __init__(self, scope: Scope, name: str, qualname: str, line: int) -> None:
        self.scope, self.name, self.qualname, self.first_line = scope, name, qualname, line
        self.code: list[Instruction] = []
        self.constants: list[Any] = []
        self.constant_numbers: dict[Any, int] = {}
        self.names: dict[str, int] = {}
        self.parameters = list(scope.parameters)
        # What `return`, `break` and `continue` must undo, innermost last.
        self.blocks: list[tuple[Any, ...]] = []


class Emitter:
    unit: Unit
    scope: Scope

    def __init__(self, analysis: Analysis, source: Source, flags: int, optimize: int) -> None:
        self.scopes, self.source, self.flags, self.optimize = (
            analysis.scopes,
            source,
            flags,
            optimize,
        )
        self.outer: list[tuple[Unit, Scope, int]] = []
        self.line = 1

    def fail(self, node: Any, message: str) -> NoReturn:
        raise self.source.error_at(node, message)

    def visit(self, node: Any) -> None:
        if not hasattr(node, "lineno"):
            raise TypeError(
                f'required field "lineno" missing from {type(node).__mro__[1].__name__}'
            )
        outer, self.line = self.line, node.lineno
        getattr(self, "visit_" + type(node).__name__)(node)
        self.line = outer

    def visit_all(self, nodes: Any) -> None:
        for node in nodes:
            self.visit(node)

    def emit(self, name: str, arg: Any = 0) -> None:
        self.unit.code.append(Instruction(name, arg, self.line))

    def emit_all(self, *names: str | tuple[str, Any]) -> None:
        for name in names:
            self.emit(*((name,) if isinstance(name, str) else name))

    def place(self, label: Label) -> Label:
        label.index = len(self.unit.code)
        return label

    def guard(self, label: Label, keeps_place: bool = False, dropped: int = 0) -> None:
        self.emit("SETUP", (label, keeps_place, dropped))

    def constant_number(self, value: Any) -> int:
        """1, 1.0 and True are equal, and so are 0.0 and -0.0, but each is its own constant."""
        kind, unit = type(value), self.unit
        key = (
            id(value) if kind is CodeType else (kind, value if kind in (str, int) else repr(value))
        )
        if key not in unit.constant_numbers:
            unit.constant_numbers[key] = len(unit.constants)
            unit.constants.append(value)
        return unit.constant_numbers[key]

    def constant(self, value: Any) -> None:
        self.emit("LOAD_CONST", self.constant_number(value))

    def private(self, name: str) -> str:
        return mangled(name, self.scope.owner)

    def name_number(self, name: str) -> int:
        return self.unit.names.setdefault(self.private(name), len(self.unit.names))

    def access(self, verb: str, written: str) -> None:
        """`verb` is "LOAD", "STORE" or "DELETE"."""
        host = self.scope.host
        how, name = self.scope.locate(self.private(written))
        is_free = name in host.free
        if how == BY_NAME:
            self.emit(f"{verb}_NAME", self.name_number(name))
        elif verb == "LOAD" and (how == GLOBAL or is_free) and self.load_class_names(name):
            if how == GLOBAL:
                self.emit("LOAD_FROM_DICT_OR_GLOBALS", self.name_number(name))
            else:
                self.emit("LOAD_FROM_DICT_OR_DEREF", Slot(name, True))
        elif how == GLOBAL:
            self.emit(f"{verb}_GLOBAL", self.name_number(name) << (verb == "LOAD"))
        elif is_free or name in host.cells:
            self.emit(f"{verb}_DEREF", Slot(name, is_free))
        else:
            is_set = verb != "LOAD" or name in host.parameters and name not in host.deleted
            self.emit(f"{verb}_FAST" if is_set else "LOAD_FAST_CHECK", Slot(name, False))

    def load_class_names(self, name: str) -> bool:
        """Pushes the namespace that is searched first, if there is one."""
        scope = self.scope
        if scope.kind == CLASS and name not in scope.globals:
            self.emit("LOAD_LOCALS")
        elif scope.seen_class is not None and name not in scope.seen_class.globals:
            self.emit("LOAD_DEREF", Slot("__classdict__", True))
        else:
            return False
        return True

    def qualified(self, name: str, scope: Scope) -> str:
        units = [unit for unit, _, _ in self.outer] + [self.unit]
        outer = next(unit for unit in units[::-1] if unit.scope.kind != ANNOTATION)
        if outer.scope.kind == MODULE or self.private(name) in outer.scope.globals:
            return name
        is_local = outer.scope.kind == FUNCTION and ".0" not in outer.parameters
        return f"{outer.qualname}{'.<locals>' * is_local}.{name}"

    def begin(self, node: Any, name: str, line: int, part: str = "") -> None:
        scope = self.scopes[id(node), part]
        unit = Unit(scope, name, self.qualified(name, scope), line)
        self.outer.append((self.unit, self.scope, self.line))
        self.start(unit)

    def start(self, unit: Unit) -> None:
        self.unit, self.scope, self.line = unit, unit.scope, unit.first_line
        scope = unit.scope
        if scope.free:
            self.emit("COPY_FREE_VARS", len(scope.free))
        for name in scope.cells:
            self.emit("MAKE_CELL", Slot(name, False))
        if self.suspends():
            self.emit_all("RETURN_GENERATOR", "POP_TOP")
            unit.blocks.append(("generator", Label()))
            self.guard(unit.blocks[0][1], True)
        self.emit("RESUME")

    def suspends(self) -> bool:
        scope = self.unit.scope
        return scope.is_coroutine or scope.is_generator and scope.kind == FUNCTION

    def finish(self, args: Any = None) -> Any:
        """`args` is a function's `arguments`."""
        unit, scope = self.unit, self.unit.scope
        self.line = unit.code[-1].line
        self.emit("RETURN_CONST", self.constant_number(None))
        if self.suspends():
            self.place(unit.blocks[0][1])
            self.emit_all(("CALL_INTRINSIC_1", STOP_AS_ERROR), ("RERAISE", 1))
        slots = [each for each in unit.code if type(each.arg) is Slot]
        own = dict.fromkeys(unit.parameters)
        own.update(
            {
                each.arg.name: None
                for each in slots
                if not each.arg.is_free and each.arg.name not in scope.cells
            }
        )
        numbers = {name: number for number, name in enumerate({**own, **scope.cells})}
        free = {name: number for number, name in enumerate(sorted(scope.free), len(numbers))}
        for each in slots:
            each.arg = (free if each.arg.is_free else numbers)[each.arg.name]
        stack_size, words, lines, handlers = assemble(unit.code, unit.first_line)
        by_name = len(args.kwonlyargs) if args else 0
        by_place = len(args.posonlyargs) + len(args.args) if args else len(unit.parameters)
        code = CodeType(
            by_place,
            len(args.posonlyargs) if args else 0,
            by_name,
            len(own),
            stack_size,
            self.code_flags(args),
            words,
            tuple(unit.constants),
            tuple(unit.names),
            tuple(own),
            self.source.filename,
            unit.name,
            unit.qualname,
            unit.first_line,
            lines,
            handlers,
            tuple(free),
            tuple(scope.cells),
        )
        if self.outer:
            self.unit, self.scope, self.line = self.outer.pop()
        return code

    def code_flags(self, args: Any) -> int:
        scope, flags = self.unit.scope, self.flags & FUTURE_FLAGS
        if scope.kind not in (MODULE, CLASS):
            is_nested = any([unit.scope.kind not in (MODULE, CLASS) for unit, _, _ in self.outer])
            flags |= OPTIMIZED | NESTED * is_nested
        if args is not None:
            flags |= VARARGS * (args.vararg is not None) | VARKEYWORDS * (args.kwarg is not None)
        if self.suspends():
            flags |= (
                GENERATOR
                if not scope.is_coroutine
                else ASYNC_GENERATOR
                if scope.is_generator
                else COROUTINE
            )
        return flags

    def make_function(self, code: Any, parts: int = 0) -> None:
        """`parts` says what is on the stack for it."""
        host = self.scope.host
        for name in code.co_freevars:
            self.emit("LOAD_CLOSURE", Slot(name, name not in host.cells))
        if code.co_freevars:
            self.emit("BUILD_TUPLE", len(code.co_freevars))
        self.constant(code)
        self.emit("MAKE_FUNCTION", parts | 8 * bool(code.co_freevars))

    def enter_inline(self, scope: Scope) -> None:
        """Each run of a comprehension has cells of its own."""
        self.scope = scope
        for name in map(scope.slot_name, scope.bound):
            if name in scope.host.cells:
                self.emit_all(
                    ("LOAD_FAST_AND_CLEAR", Slot(name, False)),
                    "POP_TOP",
                    ("MAKE_CELL", Slot(name, False)),
                )

    def leave_inline(self) -> None:
        scope = self.scope
        assert scope.kind == INLINE and scope.parent is not None
        for name in map(scope.slot_name, scope.bound):
            if name not in scope.host.cells:
                self.constant(None)
                self.emit_all(("STORE_FAST", Slot(name, False)), ("DELETE_FAST", Slot(name, False)))
        self.scope = scope.parent
