"""Runs cases under CPython.

A run that grows without bound, or in which a kernel's `int` passes its 64 bits, has no answer and
is not compared.
"""

import ast
import builtins
import gc
import operator
import sys
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

MOST_TURNS = 2000
LONGEST = 1000
DEEPEST = 200
WIDEST = 3000
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.LShift: "lshift",
    ast.Pow: "pow",
}


class NoAnswer(BaseException):
    pass


class Limits:
    """What rewritten code calls. A case can swallow `NoAnswer`, so it is also recorded here."""

    def __init__(self) -> None:
        self.turns = 0
        self.has_answer = True

    def give_up(self) -> NoReturn:
        self.has_answer = False
        raise NoAnswer

    def turn(self) -> bool:
        self.turns += 1
        return self.turns < MOST_TURNS or self.give_up()

    def enter(self) -> None:
        """The depth at which recursion fails is unspecified."""
        with suppress(ValueError):
            sys._getframe(DEEPEST)
            self.give_up()

    def fit(self, value: Any, bits: int) -> Any:
        if isinstance(value, int) and not -(2 ** (bits - 1)) <= value < 2 ** (bits - 1):
            self.give_up()
        if isinstance(value, str | list | bytes | bytearray) and len(value) > LONGEST:
            self.give_up()
        return value

    def apply(self, name: str, left: Any, right: Any, bits: int) -> Any:
        if name.endswith("mul") and isinstance(left, str | list | bytes) and right > LONGEST:
            self.give_up()
        if name.endswith("lshift") and isinstance(left, int) and right > WIDEST:
            self.give_up()
        return self.fit(getattr(operator, name)(left, right), bits)

    def extend(self, items: list[int], more: list[int]) -> None:
        items.extend(self.fit(more, WIDEST))

    def range(self, *bounds: int) -> range:
        return self.give_up() if range(*bounds)[LONGEST:] else range(*bounds)


def call(method: str, *arguments: ast.expr | str | int) -> ast.expr:
    function = ast.Attribute(ast.Name("limits", ast.Load()), method, ast.Load())
    wrapped = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(function, wrapped, [])


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.bits = WIDEST

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        name = OPERATORS.get(type(node.op))
        return call("apply", name, node.left, node.right, self.bits) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        name, target = OPERATORS.get(type(node.op)), node.target
        self.generic_visit(node)
        if name is None:
            return node
        held: dict[str, ast.expr] = {}
        if not isinstance(target, ast.Name):
            held["owner"], target.value = target.value, ast.Name("owner", ast.Load())
        if isinstance(target, ast.Subscript):
            held["key"] = ast.Subscript(ast.Name("keys", ast.Load()), target.slice, ast.Load())
            target.slice = ast.Name("key", ast.Load())
        old = ast.parse(ast.unparse(target), mode="eval").body
        steps = [ast.Assign([ast.Name(each, ast.Store())], value) for each, value in held.items()]
        return [*steps, ast.Assign([target], call("apply", f"i{name}", old, node.value, self.bits))]

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        if isinstance(node.operand, ast.Constant):
            return node
        self.generic_visit(node)
        return call("fit", node, self.bits)

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        node.value = call("fit", node.value, self.bits)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "extend":
            return call("extend", node.func.value, *node.args)
        return call("fit", node, self.bits)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        self.generic_visit(node)
        return call("fit", node, self.bits)

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        node.value = self.visit(node.value)
        if node.format_spec:
            self.generic_visit(node.format_spec)
        return node

    def visit_For(self, node: ast.For | ast.While) -> ast.stmt:
        self.generic_visit(node)
        node.body.insert(0, ast.Expr(call("turn")))
        return node

    visit_While = visit_For

    def visit_comprehension(self, node: ast.comprehension) -> ast.comprehension:
        self.generic_visit(node)
        node.ifs.insert(0, call("turn"))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        before = self.bits
        self.bits = 64 if node.name.startswith("kernel") else before
        self.generic_visit(node)
        self.bits = before
        node.body.insert(0, ast.Expr(call("enter")))
        return node


class Keys:
    """Gives a subscript as a value, slices included."""

    def __getitem__(self, key: object) -> object:
        return key


class Oracle:
    """Has the modules of one batch's folder, and the names that its cases import."""

    def __init__(self, folder: Path, imports: str) -> None:
        warnings.simplefilter("ignore")
        self.limits = Limits()
        # A finalizer that fails writes on standard error, which would count as a crash.
        sys.unraisablehook = lambda _: setattr(self.limits, "has_answer", False)
        self.load(folder / "widths.py")
        self.load(folder / "world.py", is_checked=True)
        self.load(folder / "operands.py")
        self.load(folder / "mortals.py", is_checked=True)
        self.load(folder / "turns.py")
        self.load(folder / "calls.py")
        self.run: Callable[[Any, int], str] = self.load(folder / "harness.py").run
        self.names = self.helpers()
        exec(imports, self.names)

    def helpers(self) -> dict[str, Any]:
        own = {"range": self.limits.range}
        return {"limits": self.limits, "keys": Keys(), "__builtins__": vars(builtins) | own}

    def load(self, path: Path, is_checked: bool = False) -> ModuleType:
        module = sys.modules[path.stem] = ModuleType(path.stem)
        text = path.read_text(encoding="utf-8")
        if is_checked:
            vars(module).update(self.helpers())
        exec(self.rewrite(text) if is_checked else text, vars(module))
        return module

    def rewrite(self, text: str) -> Any:
        return compile(ast.fix_missing_locations(Rewriter().visit(ast.parse(text))), "case", "exec")

    def answers(self, source: str, seeds: Iterable[int]) -> dict[int, str]:
        """What `case_0` prints for each seed that has an answer."""
        names = dict(self.names)
        exec(self.rewrite(source), names)
        # A case's collection need not look at what came before it.
        gc.freeze()
        found = {}
        for seed in seeds:
            self.limits.turns, self.limits.has_answer = 0, True
            try:
                line = self.run(names["case_0"], seed)
            except NoAnswer:
                continue
            if self.limits.has_answer:
                found[seed] = line
        return found
