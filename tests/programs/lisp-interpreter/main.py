"""A little Lisp with closures and proper tail calls."""

import sys
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

type Value = int | bool | str | list[Value] | Procedure | Builtin


class LispError(RuntimeError):
    pass


class Env:
    def __init__(self, names: dict[str, Value], outer: "Env | None" = None) -> None:
        self.names = names
        self.outer = outer

    def scope_of(self, name: str) -> dict[str, Value]:
        env: Env | None = self
        while env is not None:
            if name in env.names:
                return env.names
            env = env.outer
        raise LispError(f"unbound symbol {name!r}")


@dataclass
class Procedure:
    params: list[str]
    body: Value
    env: Env


@dataclass
class Builtin:
    call: Callable[[list[Value]], Value]


def read(tokens: deque[str]) -> Value:
    token = tokens.popleft()
    if token == "(":
        items: list[Value] = []
        while tokens[0] != ")":
            items.append(read(tokens))
        tokens.popleft()
        return items
    if token == "'":
        return ["quote", read(tokens)]
    try:
        return int(token, 0)
    except ValueError:
        return {"#t": True, "#f": False}.get(token, token)


def show(value: Value) -> str:
    if isinstance(value, bool):
        return "#t" if value else "#f"
    if isinstance(value, list):
        return f"({' '.join(map(show, value))})"
    if isinstance(value, Procedure | Builtin):
        return f"<{type(value).__name__.lower()}>"
    return str(value)


def number(value: Value) -> int:
    if type(value) is not int:
        raise LispError(f"expected a number, got {show(value)}")
    return value


def primitive(name: str) -> Builtin:
    def arithmetic(a: int, b: int) -> int:
        return a + b if name == "+" else a - b if name == "-" else a * b if name == "*" else a // b

    def call(args: list[Value]) -> Value:
        match name, args:
            case "+" | "-" | "*" | "/", [_, *_]:
                return reduce(arithmetic, map(number, args))
            case "<", [a, b]:
                return number(a) < number(b)
            case "=", [a, b]:
                return a == b
            case "car", [[head, *_]]:
                return head
            case "cdr", [[_, *tail]]:
                return tail
            case "cons", [head, list() as tail]:
                return [head, *tail]
        raise LispError(f"bad arguments to {name}: {show(args)}")

    return Builtin(call)


def evaluate(form: Value, env: Env) -> Value:
    while True:
        match form:
            case str():
                return env.scope_of(form)[form]
            case ["quote", datum]:
                return datum
            case ["if", test, yes, no]:
                form = no if evaluate(test, env) is False else yes
            case ["define", str(name), expression]:
                env.names[name] = evaluate(expression, env)
                return name
            case ["set!", str(name), expression]:
                env.scope_of(name)[name] = result = evaluate(expression, env)
                return result
            case ["fn", [*params], body]:
                return Procedure([show(p) for p in params], body, env)
            case ["begin", *steps, last]:
                for step in steps:
                    evaluate(step, env)
                form = last
            case [operator, *operands]:
                callee = evaluate(operator, env)
                args = [evaluate(operand, env) for operand in operands]
                if isinstance(callee, Builtin):
                    return callee.call(args)
                if not isinstance(callee, Procedure):
                    raise LispError(f"{show(callee)} is not callable")
                bound = dict(zip(callee.params, args, strict=True))
                form, env = callee.body, Env(bound, callee.env)
            case _:
                return form


def main() -> None:
    top = Env({name: primitive(name) for name in "+ - * / < = car cdr cons".split()})
    for source in sys.stdin.readlines():
        spaced = source.replace("(", " ( ").replace(")", " ) ").replace("'", " ' ")
        try:
            print("=>", show(evaluate(read(deque(spaced.split())), top)))
        except LispError as error:
            print("error:", error)
        except Exception as error:
            print("internal:", repr(error))


if __name__ == "__main__":
    main()
