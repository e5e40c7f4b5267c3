"""Functions as values: decorators, overloads, caches and exceptions that carry data."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache, wraps
from typing import overload

type Unary = Callable[[int], int]

REGISTRY: dict[str, Unary] = {}


def logged(label: str) -> Callable[[Unary], Unary]:
    print("making", label)

    def decorate(function: Unary) -> Unary:
        print("applying", label)

        def wrapper(n: int) -> int:
            print(label, n)
            return function(n)

        return wrapper

    return decorate


def register(function: Unary) -> Unary:
    REGISTRY[function.__name__] = function
    return function


def twice[T](function: Callable[[T], T]) -> Callable[[T], T]:
    @wraps(function)
    def wrapper(value: T) -> T:
        return function(function(value))

    return wrapper


@logged("outer")
@logged("inner")
def triangle(n: int) -> int:
    return n and n + triangle(n - 1)


@register
def never_named(n: int) -> int:
    return -n


@twice
def shout(text: str) -> str:
    return text + "!"


def decorators() -> None:
    print(triangle(1), [(name, f(2)) for name, f in REGISTRY.items()], shout("a"))


def wrapped_names() -> None:
    print(shout.__name__, triangle.__name__, decorators.__name__)


@overload
def double(value: int) -> int: ...
@overload
def double(value: str) -> str: ...
def double(value: int | str) -> int | str:
    return value * 2


def overloads() -> None:
    print(double(2) + 1, double("a").upper())


@cache
def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@lru_cache(maxsize=2)
def boxed(n: int, scale: int = 1) -> list[int]:
    print("computing", n)
    if n < 0:
        raise ValueError(n)
    return [n * scale]


@cache
def nothing(text: str | None) -> None:
    print("once", text)


class Report:
    def __init__(self, base: int) -> None:
        self.base = base

    @cached_property
    def total(self) -> int | None:
        print("summing")
        return self.base or None

    @cache
    def scaled(self, by: int) -> int:
        print("scaling")
        return self.base * by

    def __call__(self, n: int) -> int:
        return n + self.base


def caches() -> None:
    print(fibonacci(90), fibonacci.cache_info())
    boxed(1).append(5)
    print(boxed(1), boxed(2), boxed(1), boxed(3), boxed(2), boxed(1))
    for _ in range(2):
        nothing(None)
        try:
            boxed(-1)
        except ValueError:
            print(boxed.cache_info())
    boxed.cache_clear()
    a, b = Report(0), Report(2)
    print(a.total, a.total, b.total, a.scaled(2), b.scaled(2), b.scaled(2))
    b.total = 9
    print(b.total)


def local_cache() -> None:
    for offset in range(2):

        @cache
        def shifted(n: int) -> int:
            print("shifting")
            return n + offset

        print(shifted(1), shifted(1))


def callables() -> None:
    report = Report(3)
    functions: list[Unary] = [abs, report, report.scaled, fibonacci, never_named, int]
    print([f(4) for f in functions], functions[4] is never_named, functions.index(never_named))


def bound_methods() -> None:
    log: list[int] = []
    listeners: list[Callable[[int], None]] = [log.append, log.remove]
    listeners.remove(log.remove)
    listeners[0](1)
    print(log, log.append in listeners)


class AppError(Exception):
    def __init__(self, code: int, detail: str) -> None:
        self.code = code


class Quiet(AppError):
    def __init__(self) -> None:
        super().__init__(1, "q")


class Missing(KeyError):
    def __init__(self, key: str) -> None:
        super().__init__(f"no {key}")


def exceptions() -> None:
    errors: list[Exception] = [AppError(3, "d"), Quiet(), Missing("k"), AppError(code=1, detail="x")]
    for error in errors:
        try:
            raise error
        except (AppError, LookupError) as caught:
            print(caught, repr(caught), caught.args, caught is error)


def kept_generators() -> None:
    step = 1
    named = dict(first=(step * n for n in range(3)))
    spare = next(iter(list[Iterator[int]]()), (step * n for n in range(3)))
    step = 10
    print(list(named["first"]), list(spare))


if __name__ == "__main__":
    decorators()
    wrapped_names()
    overloads()
    caches()
    local_cache()
    callables()
    bound_methods()
    exceptions()
    kept_generators()
