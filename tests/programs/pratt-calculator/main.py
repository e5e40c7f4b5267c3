"""Parse, differentiate, simplify and evaluate arithmetic expressions."""

import math
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Num:
    value: float


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class Call:
    fn: str
    arg: "Expr"


@dataclass(frozen=True, slots=True)
class Bin:
    op: str
    left: "Expr"
    right: "Expr"


type Expr = Num | Var | Call | Bin

POWER = {"+": (1, 2), "-": (1, 2), "*": (3, 4), "/": (3, 4), "^": (7, 6)}
FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sin": math.sin, "cos": math.cos, "sqrt": math.sqrt, "ln": math.log,
}


class ParseError(ValueError):
    pass


def tokenize(text: str) -> list[str]:
    for symbol in "+-*/^()":
        text = text.replace(symbol, f" {symbol} ")
    return text.split()[::-1]


def parse(tokens: list[str], floor: int = 0) -> Expr:
    left: Expr
    match tokens.pop() if tokens else None:
        case None:
            raise ParseError("unexpected end of input")
        case "(":
            left = parse(tokens)
            if not tokens or tokens.pop() != ")":
                raise ParseError("missing ')'")
        case "-":
            left = Bin("*", Num(-1.0), parse(tokens, 5))
        case str(name) if name in FUNCTIONS:
            left = Call(name, parse(tokens, 9))
        case str(name) if name.isidentifier():
            left = Var(name)
        case other:
            left = Num(float(other))
    while tokens and (power := POWER.get(tokens[-1])) and power[0] >= floor:
        left = Bin(tokens.pop(), left, parse(tokens, power[1]))
    return left


def evaluate(e: Expr, env: Mapping[str, float]) -> float:
    match e:
        case Num(value):
            return value
        case Var(name):
            return env[name]
        case Call(fn, arg):
            return FUNCTIONS[fn](evaluate(arg, env))
        case Bin(op, left, right):
            a, b = evaluate(left, env), evaluate(right, env)
            if op in "+-":
                return a + b if op == "+" else a - b
            return a * b if op == "*" else a / b if op == "/" else math.pow(a, b)


def derive(e: Expr) -> Expr:
    match e:
        case Var("x"):
            return Num(1.0)
        case Num() | Var():
            return Num(0.0)
        case Bin("+" | "-" as op, a, b):
            return Bin(op, derive(a), derive(b))
        case Bin("*", a, b):
            return Bin("+", Bin("*", derive(a), b), Bin("*", a, derive(b)))
        case Bin("^", a, Num(n)):
            return Bin("*", Bin("*", Num(n), Bin("^", a, Num(n - 1))), derive(a))
        case Call(fn="sin", arg=a):
            return Bin("*", Call("cos", a), derive(a))
        case Call(fn="ln", arg=a):
            return Bin("/", derive(a), a)
    raise NotImplementedError(f"no rule for {e}")


def simplify(e: Expr) -> Expr:
    if not isinstance(e, Bin):
        return e
    match e.op, simplify(e.left), simplify(e.right):
        case op, Num() as a, Num() as b:
            return Num(evaluate(Bin(op, a, b), {}))
        case ("*", Num(0), _) | ("*", _, Num(0)):
            return Num(0.0)
        case ("+", Num(0), x) | ("+" | "-", x, Num(0)) | ("*", Num(1), x) | ("*" | "^", x, Num(1)):
            return x
        case op, p, q:
            return Bin("*", Num(2.0), p) if op == "+" and p == q else Bin(op, p, q)
    return e


def show(e: Expr) -> str:
    match e:
        case Num(v):
            return f"{v:g}"
        case Var(name):
            return name
        case Call(fn, arg):
            return f"{fn}[{show(arg)}]"
        case _:
            return f"({show(e.left)} {e.op} {show(e.right)})"


for line in map(str.strip, sys.stdin):
    if not line:
        continue
    try:
        tree = parse(tokenize(line))
        print(f"{show(tree)} = {evaluate(tree, {'x': 1.5, 'y': -2.0}):.6f}")
        print("    d/dx", show(simplify(derive(tree))))
    except (ValueError, ArithmeticError, KeyError, NotImplementedError) as error:
        print(f"    {line!r}: {type(error).__name__}: {error}")
