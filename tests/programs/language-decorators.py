"""Decorators that forward their arguments, on functions, methods and classes."""

import functools
from collections.abc import Callable, Iterator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


def logged(function: Callable[P, R]) -> Callable[P, R]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        shown = [repr(arg) for arg in args] + [f"{key}={value!r}" for key, value in kwargs.items()]
        result: R = function(*args, **kwargs)
        print(f"{function.__qualname__}({', '.join(shown)}) -> {result!r}")
        return result

    return wrapper


def retry(times: int, errors: type[Exception] = ValueError) -> Callable[[F], F]:
    def decorate(function: F) -> F:
        @functools.wraps(function)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            for turn in range(times - 1):
                try:
                    return function(*args, **kwargs)
                except errors as error:
                    print("again", turn, error)
            return function(*args, **kwargs)

        return cast(F, wrapper)

    return decorate


def repeated[**Q, T](times: int) -> Callable[[Callable[Q, T]], Callable[Q, list[T]]]:
    def decorate(function: Callable[Q, T]) -> Callable[Q, list[T]]:
        return lambda *args, **kwargs: [function(*args, **kwargs) for _ in range(times)]

    return decorate


def memoize(function: Callable[..., Any]) -> Callable[..., Any]:
    known = {}

    def wrapper(*args: object) -> Any:
        if args not in known:
            known[args] = function(*args)
        return known[args]

    return wrapper


def with_prefix(function: Callable[Concatenate[str, P], R]) -> Callable[P, R]:
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        return function("> ", *args, **kwargs)

    return wrapper


def primed(function: Callable[..., Iterator[R]]) -> Callable[..., Iterator[R]]:
    def wrapper(*args, **kwargs) -> Iterator[R]:
        print("start")
        yield from function(*args, **kwargs)

    return wrapper


class Counted(Generic[P, R]):
    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        self.calls = 0

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        self.calls += 1
        return self.function(*args, **kwargs)


COMMANDS: dict[str, Callable[..., Any]] = {}


def command(name: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        COMMANDS[name] = function
        return function

    return register


@command("area")
@logged
def area(width: float, height: float = 2.0) -> float:
    """Of a rectangle."""
    return width * height


failures = [ValueError("first"), ValueError("second")]


@logged
@retry(3)
def flaky(text: str, *, upper: bool = False) -> str:
    if failures:
        raise failures.pop()
    return text.upper() if upper else text


@memoize
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@repeated(2)
@with_prefix
def quote(prefix: str, text: str, end: str = "") -> str:
    return prefix + text + end


@primed
def countdown(n: int) -> Iterator[int]:
    yield from range(n, 0, -1)


@command("twice")
@Counted
def double(n: float) -> float:
    return n * 2


@Counted
def shout(text: str) -> str:
    return text + "!"


print(area(3.0) + area(height=1.5, width=2.0), area.__name__, area.__doc__, area.__wrapped__(1.0))
print(flaky("ok", upper=True).lower(), flaky.__name__, flaky.__module__, fibonacci(80) + 1)
print(quote("a", end="."), quote.__name__, list(countdown(n=3)), shout(text="hi").upper(), shout.calls)
print([COMMANDS[name](4.0) / 2 for name in COMMANDS], list(map(double, [1.0])), double.calls)
print(logged(lambda a, b: a + b)("x", b="y") * 2, memoize(lambda a, b: [a] * b)("z", 2)[0])
print(functools.partial(area, height=5.0)(2.0), sorted([2.0, -3.0], key=area))
try:
    area(1.0, 2.0, 3.0)
except TypeError as error:
    print(error)
