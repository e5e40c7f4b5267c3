"""Functions that take any arguments, and a class whose attributes are intercepted."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from world import note


def gathered(*numbers: int, flip: bool = False) -> int:
    return (numbers[-1 if flip else 0] if numbers else 0) ^ len(numbers)


def placed(a: int, b: int = 2, c: int = 3, *, d: int = 4) -> int:
    note((a, b, c, d))
    return a ^ d


def optioned(*args: Any, **kwargs: Any) -> int:
    bias: int = kwargs.pop("bias", 1)
    return placed(*args, **kwargs) ^ bias


def shown(*args: Any, **kwargs: Any) -> str:
    return f"{args} {kwargs}"


def counted[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        note(len(args) + len(kwargs))
        return function(*args, **kwargs)

    return wrapper


class Bounded:
    def __set_name__(self, owner: object, name: str) -> None:
        self.name = "_" + name

    def __get__(self, instance: object, owner: object) -> Any:
        return getattr(instance, self.name, 0)

    def __set__(self, instance: object, value: int) -> None:
        setattr(instance, self.name, value & 15)


class Record:
    bounded = Bounded()

    def __init__(self) -> None:
        self.a = 0

    def __getattr__(self, name: str) -> int:
        if name != "other":
            raise AttributeError(name)
        return self.a & 1
