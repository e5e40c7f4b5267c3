"""Runs cases under CPython, with one documented difference built in: `int` has 64 bits.

Arithmetic is rewritten to raise `OverflowError` where the manual says that postc does. A run that
leaves the documented semantics, or that grows without bound, has no answer and is not compared.
"""

import ast
import builtins
import gc
import operator
import re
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
OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.LShift: "lshift",
    ast.Pow: "pow",
}
EXACT_UNDER_MASK = (ast.Add, ast.Sub, ast.Mult, ast.BitAnd, ast.BitOr, ast.BitXor)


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

    def fit(self, value: Any, is_sure: bool) -> Any:
        if type(value) is int:
            if not -(2**63) <= value < 2**63:
                raise OverflowError if is_sure else self.give_up()
        elif isinstance(value, str | list | bytes | bytearray) and len(value) > LONGEST:
            self.give_up()
        return value

    def apply(self, name: str, left: Any, right: Any, is_sure: bool) -> Any:
        if name.endswith("mul") and isinstance(left, str | list | bytes) and right > LONGEST:
            self.give_up()
        if name.endswith("lshift") and type(left) is int:
            right = min(right, 64)
        return self.fit(getattr(operator, name)(left, right), is_sure)

    def extend(self, items: list[int], more: list[int]) -> None:
        items.extend(self.fit(more, True))

    def range(self, *bounds: int) -> range:
        return self.give_up() if range(*bounds)[LONGEST:] else range(*bounds)

    def divmod(self, left: Any, right: Any) -> tuple[Any, Any]:
        quotient, remainder = divmod(left, right)
        return self.fit(quotient, False), remainder

    def sum(self, items: Iterable[Any], start: Any = 0) -> Any:
        """A partial sum may overflow or not, and so come before a later term's error or not."""
        total, terms = start, []
        for item in items:
            terms.append(item)
            total = self.fit(total + item, False)
        return sum(terms, start)


def call(method: str, *arguments: ast.expr | str | bool) -> ast.expr:
    function = ast.Attribute(ast.Name("limits", ast.Load()), method, ast.Load())
    wrapped = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in arguments]
    return ast.Call(function, wrapped, [])


def has_huge_constant(source: str) -> bool:
    """postc computes arithmetic on literals, and refuses a result that does not fit."""
    operations = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.BinOp))
    for text in map(ast.unparse, operations):
        if re.fullmatch(r"[^a-zA-Z_'\"]+", text):
            with suppress(ArithmeticError, ValueError):
                if abs(eval(text)) >= 2**63 and "." not in text:
                    return True
    return False


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        # False where the manual leaves open whether a result may overflow on its way.
        self.is_sure = True

    def unsure(self, node: ast.expr) -> ast.expr:
        before, self.is_sure = self.is_sure, False
        rewritten: ast.expr = self.visit(node)
        self.is_sure = before
        return rewritten

    def masked(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BinOp) and isinstance(node.op, EXACT_UNDER_MASK):
            return ast.BinOp(self.masked(node.left), node.op, self.masked(node.right))
        return self.unsure(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        if isinstance(node.op, ast.BitAnd | ast.Mod):
            mask = node.right.value if isinstance(node.right, ast.Constant) else None
            if type(mask) is int and (isinstance(node.op, ast.BitAnd) or mask.bit_count() == 1):
                return ast.BinOp(self.masked(node.left), node.op, node.right)
            return ast.BinOp(self.unsure(node.left), node.op, self.unsure(node.right))
        self.generic_visit(node)
        name = OPERATORS.get(type(node.op))
        return call("apply", name, node.left, node.right, self.is_sure) if name else node

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        name, target = OPERATORS.get(type(node.op)), node.target
        if name is None:
            node.target, node.value = self.visit(target), self.unsure(node.value)
            return node
        self.generic_visit(node)
        held: dict[str, ast.expr] = {}
        if not isinstance(target, ast.Name):
            held["owner"], target.value = target.value, ast.Name("owner", ast.Load())
        if isinstance(target, ast.Subscript):
            held["key"] = ast.Subscript(ast.Name("keys", ast.Load()), target.slice, ast.Load())
            target.slice = ast.Name("key", ast.Load())
        old = ast.parse(ast.unparse(target), mode="eval").body
        steps = [ast.Assign([ast.Name(each, ast.Store())], value) for each, value in held.items()]
        return [*steps, ast.Assign([target], call("apply", f"i{name}", old, node.value, True))]

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        if isinstance(node.operand, ast.Constant):
            return node
        self.generic_visit(node)
        return call("fit", node, self.is_sure)

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        self.generic_visit(node)
        node.value = call("fit", node.value, True)
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "extend":
            return call("extend", node.func.value, *node.args)
        return call("fit", node, self.is_sure)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        self.generic_visit(node)
        return call("fit", node, True)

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
        """A kernel has native numerics, so an overflow in it is no error."""
        before = self.is_sure
        self.is_sure = not node.name.startswith("kernel")
        self.generic_visit(node)
        self.is_sure = before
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
        own = {"range": self.limits.range, "sum": self.limits.sum, "divmod": self.limits.divmod}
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
        if has_huge_constant(source):
            return {}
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
