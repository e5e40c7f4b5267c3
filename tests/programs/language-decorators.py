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


def counting(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


def exposed(function):
    function.is_exposed = True
    return function


def halved(method: Callable[["Account", int], int]) -> Callable[["Account", int], int]:
    return lambda self, amount: method(self, amount // 2)


CLASSES = {}


def registered(cls):
    CLASSES[cls.__name__] = cls
    return cls


def singleton(cls):
    instances = []

    def instance(*args):
        if not instances:
            instances.append(cls(*args))
        return instances[0]

    return instance


@registered
class Account:
    double = lambda self: self.balance * 2
    rounded = staticmethod(lambda amount: round(amount, -1))
    is_empty = property(lambda self: self.balance == 0)
    plain = abs

    @counting
    def __init__(self, balance: int = 0) -> None:
        self.balance = balance

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.balance})"

    @logged
    @halved
    def deposit(self, amount: int) -> int:
        self.balance += amount
        return self.balance

    @exposed
    def close(self) -> None:
        self.balance = 0

    @classmethod
    @counting
    def opened(cls, *, bonus: int):
        return cls(bonus)

    @staticmethod
    @memoize
    def fee(amount: int) -> int:
        return amount // 10

    @property
    @counting
    def doubled(self) -> int:
        return self.double()

    @counting
    def __add__(self, other: "Account") -> "Account":
        return Account(self.balance + other.balance)


@registered
class Savings(Account):
    @retry(2)
    def deposit(self, amount: int) -> int:
        return super().deposit(amount * 4)


@singleton
class Clock:
    def __init__(self, hour: int) -> None:
        self.hour = hour


for account in [Account(), Savings.opened(bonus=5), CLASSES["Savings"](1)]:
    print(account.deposit(10), account.doubled, account.fee(55), account.rounded(26), account.is_empty)
    print(account + account, account.plain(-1), [getattr(account, name).is_exposed for name in ["close"]])
print(Account.__init__.calls, Account.opened.calls, account.deposit.__name__, Account.deposit(account, 2))
print(Clock(1).hour, Clock(2) is Clock(3), hasattr(Account.close, "is_exposed"), hasattr(area, "calls"))


def compose(*functions):
    return functools.reduce(lambda f, g: lambda x: g(f(x)), functions)


def factorial(n, then):
    return then(1) if n == 0 else factorial(n - 1, lambda result: then(result * n))


print(compose(lambda x: x - 9, abs, lambda x: x * 2, lambda x: x + 1, abs)(3), factorial(5, lambda x: x))
