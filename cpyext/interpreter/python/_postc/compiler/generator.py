"""Generating code for a module, its simple statements and its definitions."""

from __future__ import annotations

import _ast
from typing import Any

from _postc.compiler import emitter
from _postc.compiler.assembler import Label
from _postc.compiler.control import ControlGenerator
from _postc.compiler.emitter import Slot, Unit
from _postc.compiler.scopes import CLASS, MODULE, TYPE_PARAMETERS, Analysis
from _postc.compiler.tokens import Source
from _postc.compiler.values import OPERATORS

_DEFERS_ANNOTATIONS, _TOP_LEVEL_AWAIT = 0x1000000, 0x2000
_FEATURES = dict.fromkeys(
    "nested_scopes generators division absolute_import with_statement print_function "
    "unicode_literals generator_stop".split(),
    0,
) | {"annotations": _DEFERS_ANNOTATIONS, "barry_as_FLUFL": 0x400000}


def _docstring(body: list[Any]) -> str | None:
    value = body[0].value if body and type(body[0]) is _ast.Expr else None
    return value.value if type(value) is _ast.Constant and type(value.value) is str else None  # type: ignore[union-attr]


def _futures(body: list[Any]) -> list[Any]:
    found = []
    for statement in body[_docstring(body) is not None :]:
        if (
            type(statement) is not _ast.ImportFrom
            or statement.module != "__future__"
            or statement.level
        ):
            break
        found.append(statement)
    return found


def _has_annotations(body: list[Any]) -> bool:
    for statement in body:
        if type(statement) is _ast.AnnAssign:
            return True
        if type(statement) not in (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef):
            for field in ("body", "orelse", "finalbody", "handlers", "cases"):
                if _has_annotations(getattr(statement, field, [])):
                    return True
    return False


def generate(tree: Any, source: Source, flags: int, optimize: int) -> Any:
    futures = [] if type(tree) is _ast.Expression else _futures(tree.body)
    for statement in futures:
        for alias in statement.names:
            if alias.name not in _FEATURES:
                message = (
                    "not a chance"
                    if alias.name == "braces"
                    else f"future feature {alias.name} is not defined"
                )
                raise source.error_at(alias, message)
            flags |= _FEATURES[alias.name]
    analysis = Analysis(tree, source, bool(flags & _DEFERS_ANNOTATIONS))
    scope = analysis.scopes[id(tree), ""]
    scope.is_coroutine = scope.is_coroutine and bool(flags & _TOP_LEVEL_AWAIT)
    generator = Generator(analysis, source, flags, optimize)
    generator.futures, generator.is_interactive = futures, type(tree) is _ast.Interactive
    generator.start(Unit(scope, "<module>", "<module>", 1))
    if type(tree) is _ast.Expression:
        generator.visit(tree.body)
        generator.emit("RETURN_VALUE")
    else:
        generator.namespace_body(tree.body)
    return generator.finish()


class Generator(ControlGenerator):
    futures: list[Any]
    is_interactive: bool

    def namespace_body(self, body: list[Any]) -> None:
        """That of a module or a class."""
        if _has_annotations(body):
            self.emit("SETUP_ANNOTATIONS")
        is_shown = self.is_interactive and self.scope.kind == MODULE
        if (text := _docstring(body)) is not None and self.optimize < 2 and not is_shown:
            self.store_constant("__doc__", text)
        self.visit_all(body)

    def store_constant(self, name: str, value: Any) -> None:
        self.constant(value)
        self.emit("STORE_NAME", self.name_number(name))

    def visit_Expr(self, node: Any) -> None:
        is_shown = self.is_interactive and self.scope.kind == MODULE
        if is_shown or type(node.value) is not _ast.Constant:
            self.visit(node.value)
            self.emit_all(*[("CALL_INTRINSIC_1", emitter.PRINT)] * is_shown, "POP_TOP")

    def visit_Pass(self, node: Any) -> None:
        pass

    visit_Global = visit_Nonlocal = visit_Pass

    def visit_Delete(self, node: Any) -> None:
        self.visit_all(node.targets)

    def visit_Assign(self, node: Any) -> None:
        self.visit(node.value)
        for target in node.targets[:-1]:
            self.emit("COPY", 1)
            self.visit(target)
        self.visit(node.targets[-1])

    def visit_AugAssign(self, node: Any) -> None:
        target, operation = (
            node.target,
            ("BINARY_OP", len(OPERATORS) + OPERATORS[type(node.op).__name__]),
        )
        if type(target) is _ast.Name:
            self.access("LOAD", target.id)
            self.visit(node.value)
            self.emit(*operation)
            self.access("STORE", target.id)
        elif type(target) is _ast.Attribute:
            self.visit(target.value)
            self.emit_all(("COPY", 1), ("LOAD_ATTR", self.name_number(target.attr) << 1))
            self.visit(node.value)
            self.emit_all(operation, ("SWAP", 2), ("STORE_ATTR", self.name_number(target.attr)))
        else:
            self.visit_all((target.value, target.slice))
            self.emit_all(("COPY", 2), ("COPY", 2), "BINARY_SUBSCR")
            self.visit(node.value)
            self.emit_all(operation, ("SWAP", 3), ("SWAP", 2), "STORE_SUBSCR")

    def annotation(self, node: Any) -> None:
        if self.flags & _DEFERS_ANNOTATIONS:
            is_tuple = type(node) is _ast.Tuple
            text = __import__("ast").unparse(node)
            self.constant(f"({text})" if is_tuple and text[0] != "(" else text)
        elif type(node) is _ast.Starred:
            self.visit(node.value)
            self.emit("UNPACK_SEQUENCE", 1)
        else:
            self.visit(node)

    def visit_AnnAssign(self, node: Any) -> None:
        target = node.target
        if node.value is not None:
            self.visit_all((node.value, target))
        elif type(target) is not _ast.Name:
            for part in (
                [target.value] + [target.slice]
                if type(target) is _ast.Subscript
                else [target.value]
            ):
                self.visit(part)
                self.emit("POP_TOP")
        if self.scope.kind not in (MODULE, CLASS):
            return
        self.annotation(node.annotation)
        if not node.simple:
            return self.emit("POP_TOP")
        self.emit("LOAD_NAME", self.name_number("__annotations__"))
        self.constant(self.private(target.id))
        self.emit("STORE_SUBSCR")

    def visit_Raise(self, node: Any) -> None:
        parts = [part for part in (node.exc, node.cause) if part is not None]
        self.visit_all(parts)
        self.emit("RAISE_VARARGS", len(parts))

    def visit_Assert(self, node: Any) -> None:
        if self.optimize:
            return
        self.jump_if(node.test, True, end := Label())
        self.emit("LOAD_ASSERTION_ERROR")
        if node.msg is not None:
            self.visit(node.msg)
            self.emit("CALL", 0)
        self.emit("RAISE_VARARGS", 1)
        self.place(end)

    def import_module(self, name: str, wanted: Any, level: int) -> None:
        self.constant(level)
        self.constant(wanted)
        self.emit("IMPORT_NAME", self.name_number(name))

    def visit_Import(self, node: Any) -> None:
        for alias in node.names:
            top, *rest = alias.name.split(".")
            self.import_module(alias.name, None, 0)
            for part in rest if alias.asname else ():
                self.emit_all(("IMPORT_FROM", self.name_number(part)), ("SWAP", 2), "POP_TOP")
            self.access("STORE", alias.asname or top)

    def visit_ImportFrom(self, node: Any) -> None:
        if node.module == "__future__" and not node.level and node not in self.futures:
            self.fail(node, "from __future__ imports must occur at the beginning of the file")
        self.import_module(
            node.module or "", tuple([alias.name for alias in node.names]), node.level or 0
        )
        for alias in node.names:
            if alias.name == "*":
                self.emit("CALL_INTRINSIC_1", emitter.IMPORT_STAR)
            else:
                self.emit("IMPORT_FROM", self.name_number(alias.name))
                self.access("STORE", alias.asname or alias.name)
        self.emit("POP_TOP")

    # Definitions.

    def deferred(self, node: Any, name: str, value: Any) -> None:
        """Pushes a function that evaluates it."""
        self.begin(node, name, node.lineno)
        self.constant_number(None)
        self.visit(value)
        self.emit("RETURN_VALUE")
        self.make_function(self.finish())

    def begin_generic(self, node: Any, name: str, line: int, given: int = 0) -> None:
        """Starts the function with the type parameters, and pushes a tuple of them. It is passed
        so many values from the stack."""
        self.begin(node, f"<generic parameters of {name}>", line, "parameters")
        self.unit.parameters += [f".{place}" for place in range(1, given + 1)]
        for parameter in node.type_params:
            self.constant(parameter.name)
            if getattr(parameter, "bound", None) is not None:
                self.deferred(parameter, parameter.name, parameter.bound)
                is_listed = type(parameter.bound) is _ast.Tuple
                self.emit(
                    "CALL_INTRINSIC_2",
                    emitter.WITH_CONSTRAINTS if is_listed else emitter.WITH_BOUND,
                )
            else:
                kinds = {_ast.TypeVar: emitter.TYPE_VAR, _ast.ParamSpec: emitter.PARAM_SPEC}
                self.emit("CALL_INTRINSIC_1", kinds.get(type(parameter), emitter.TYPE_VAR_TUPLE))
            self.emit("COPY", 1)
            self.access("STORE", parameter.name)
        self.emit("BUILD_TUPLE", len(node.type_params))

    def end_generic(self, given: int = 0) -> None:
        self.emit("RETURN_VALUE")
        self.make_function(self.finish())
        if given:
            self.sink(given)
        else:
            self.emit_all("PUSH_NULL", ("SWAP", 2))
        self.emit("CALL", max(given - 1, 0))

    def decorate(self, node: Any) -> None:
        """Each decorator is on the stack, and takes what is above it as a method does."""
        for decorator in node.decorator_list[::-1]:
            self.line = decorator.lineno
            self.emit("CALL", 0)
        self.line = node.lineno
        self.access("STORE", node.name)

    def annotations(self, node: Any) -> int:
        args = node.args
        ordered = [*args.args, *args.posonlyargs, args.vararg, *args.kwonlyargs, args.kwarg]
        named = [(each.arg, each.annotation) for each in ordered if each is not None]
        named = [pair for pair in [*named, ("return", node.returns)] if pair[1] is not None]
        for name, value in named:
            self.constant(self.private(name))
            self.annotation(value)
        self.emit_all(*[("BUILD_TUPLE", 2 * len(named))] * bool(named))
        return 4 * bool(named)

    def visit_FunctionDef(self, node: Any) -> None:
        line = [*node.decorator_list, node][0].lineno
        self.visit_all(node.decorator_list)
        parts = self.defaults(node.args)
        is_generic, given = bool(getattr(node, "type_params", None)), parts.bit_count()
        if is_generic:
            self.begin_generic(node, node.name, line, given)
            self.emit_all(*[("LOAD_FAST", Slot(name, False)) for name in self.unit.parameters])
        parts |= self.annotations(node)
        self.begin(node, node.name, line)
        self.constant_number(_docstring(node.body) if self.optimize < 2 else None)
        self.visit_all(node.body)
        self.make_function(self.finish(node.args), parts)
        if is_generic:
            self.emit_all(("SWAP", 2), ("CALL_INTRINSIC_2", emitter.SET_TYPE_PARAMETERS))
            self.end_generic(given)
        self.decorate(node)

    visit_AsyncFunctionDef = visit_FunctionDef

    def class_body(self, node: Any, line: int, is_generic: bool) -> Any:
        self.begin(node, node.name, line)
        cells = self.scope.cells
        self.emit_all(
            ("LOAD_NAME", self.name_number("__name__")),
            ("STORE_NAME", self.name_number("__module__")),
        )
        self.store_constant("__qualname__", self.unit.qualname)
        if is_generic:
            self.emit_all(
                ("LOAD_DEREF", Slot(TYPE_PARAMETERS, True)),
                ("STORE_NAME", self.name_number("__type_params__")),
            )
        if "__classdict__" in cells:
            self.emit_all("LOAD_LOCALS", ("STORE_DEREF", Slot("__classdict__", False)))
        self.namespace_body(node.body)
        if "__classdict__" in cells:
            self.emit_all(
                ("LOAD_CLOSURE", Slot("__classdict__", False)),
                ("STORE_NAME", self.name_number("__classdictcell__")),
            )
        if "__class__" in cells:
            self.emit_all(("LOAD_CLOSURE", Slot("__class__", False)), ("COPY", 1))
            self.emit_all(("STORE_NAME", self.name_number("__classcell__")), "RETURN_VALUE")
        return self.finish()

    def visit_ClassDef(self, node: Any) -> None:
        line, bases = [*node.decorator_list, node][0].lineno, node.bases
        is_generic = bool(getattr(node, "type_params", None))
        self.visit_all(node.decorator_list)
        if is_generic:
            self.begin_generic(node, node.name, line)
            self.access("STORE", TYPE_PARAMETERS)
            bases = [*bases, _GenericBase(node.lineno)]
        self.emit_all("PUSH_NULL", "LOAD_BUILD_CLASS")
        self.make_function(self.class_body(node, line, is_generic))
        self.constant(node.name)
        self.call_with(bases, node.keywords, 2)
        if is_generic:
            self.end_generic()
        self.decorate(node)

    def visit__GenericBase(self, node: Any) -> None:
        self.access("LOAD", TYPE_PARAMETERS)
        self.emit("CALL_INTRINSIC_1", emitter.GENERIC_BASE)

    def visit_TypeAlias(self, node: Any) -> None:
        name = node.name.id
        if node.type_params:
            self.begin_generic(node, name, node.lineno)
        else:
            self.constant(None)
        self.constant(name)
        self.emit("SWAP", 2)
        self.deferred(node, name, node.value)
        self.emit_all(("BUILD_TUPLE", 3), ("CALL_INTRINSIC_1", emitter.TYPE_ALIAS))
        if node.type_params:
            self.end_generic()
        self.visit(node.name)


class _GenericBase:
    """Stands for `Generic[...]` among a class's bases."""

    def __init__(self, lineno: int) -> None:
        self.lineno = lineno
