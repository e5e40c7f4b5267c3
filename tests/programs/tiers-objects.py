"""Compiled functions, classes and exceptions, as interpreted code sees them."""

import configparser
import contextlib
import enum
import functools
import inspect
import io
import json
import pickle
import pprint
import sys
import unittest
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from types import SimpleNamespace
from typing import Any, NamedTuple, Optional

case = unittest.TestCase()
dataclasses = inspect.importlib.import_module("dataclasses")


class Color(enum.Enum):
    RED = 1
    BLUE = 2

    def shout(self) -> str:
        return self.name + "!"


class Point(NamedTuple):
    x: int
    y: int = 0


@dataclass
class Part:
    """One of many."""

    name: str
    at: Point
    color: Color = Color.RED
    notes: list[str] = field(default_factory=list)


class Base:
    def __init__(self, size: int) -> None:
        self.size = size

    def grow(self, by: int = 1) -> int:
        """Larger."""
        self.size += by
        return self.size


class Derived(Base):
    pass


class Jam(ValueError):
    pass


def scale(
    value: float, /, by: int = 2, *more: str, unit: Optional[str] = None, **rest
) -> list[Part]:
    """Scales it."""
    print(value * by, more, unit, rest)
    return []


def logged(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        print("calling", args, kwargs)
        return function(*args, **kwargs)

    return wrapper


@logged
def add(a: int, b: int = 1) -> int:
    """Adds."""
    return a + b


@unittest.expectedFailure
def marked() -> None:
    pass


def counting(limit: int) -> Iterator[int]:
    yield from range(limit)


async def later() -> None:
    pass


def jam(depth: int) -> None:
    if depth == 0:
        raise Jam("stuck")
    unittest.FunctionTestCase(lambda: jam(depth - 1)).runTest()


def through(value: Any) -> Any:
    return value


def functions() -> None:
    offset = [5]

    def shift(n, by=offset):
        return n + by[0]

    for function in (through(scale), through(add), through(shift), through(Base(1).grow)):
        print(function.__qualname__, function.__module__, function.__doc__)
        print(inspect.signature(function))
    through(scale)(1.5, 3, "a", unit="m", deep=True)
    print(through(add)(2, b=3), through(shift)(1), through(shift)(by=[2], n=1), vars(marked))
    print(inspect.isgeneratorfunction(counting), inspect.iscoroutinefunction(later))
    print(
        inspect.isgenerator(counting(2)), pickle.loads(pickle.dumps(counting)) is through(counting)
    )
    with case.assertRaisesRegex(TypeError, "missing 1 required"):
        through(shift)()


def classes() -> None:
    part = Part("bolt" * 12, Point(1, 2), notes=["steel" * 8])
    pprint.pprint(part, width=60)
    print([(it.name, it.type) for it in dataclasses.fields(Part)], through(Part).__doc__)
    print(dataclasses.asdict(part), dataclasses.replace(part, name="nut"))
    copied: Part = pickle.loads(pickle.dumps(part))
    print(copied == part, copied is part, copied.color is Color.RED, pickle.dumps(Base(3), 2))
    options = through(SimpleNamespace(level=2, name="x"))
    print(asdict(through(part))["color"], options.level, dict(vars(options)), hasattr(options, "y"))
    derived = through(Derived)(4)
    case.assertIsInstance(derived, Base)
    print(
        type(derived) is through(Derived), derived.grow(by=2), vars(derived), derived.grow.__doc__
    )
    print(list(through(Color)), through(Color)(2).shout(), through(Point)._fields)


def errors() -> None:
    with case.assertRaises(Jam):
        jam(1)
    try:
        jam(2)
    except Jam:
        error = inspect.sys.exc_info()[1]
        print(repr(error), [it.function for it in inspect.getinnerframes(error.__traceback__)])
    try:
        configparser.ConfigParser().get("a", "b")
    except configparser.NoSectionError as missing:
        print(missing.section, missing.args)
    with case.assertRaises(json.JSONDecodeError) as caught:
        json.loads("[1,")
    print(caught.exception.pos, caught.exception)
    try:
        inspect.importlib.import_module("json").loads("{oops")
    except json.JSONDecodeError as wrong:
        print(wrong.msg, wrong.colno)


def depth() -> int:
    from configparser import MAX_INTERPOLATION_DEPTH

    return MAX_INTERPOLATION_DEPTH


def streams() -> None:
    shared, buffer = inspect.sys, io.StringIO()
    with contextlib.redirect_stdout(buffer):
        pprint.pprint(Fraction(1, 3))
    shared.stdout = theirs = configparser.io.StringIO()
    print("compiled", flush=True)
    sys.stdout.write("too\n")
    shared.stdout = shared.__stdout__
    sys.argv = ["tool", "-v"]
    print(repr(buffer.getvalue()), repr(theirs.getvalue()), shared.argv)
    configparser.MAX_INTERPOLATION_DEPTH = depth() + 1
    print(configparser.MAX_INTERPOLATION_DEPTH, depth())


functions()
classes()
errors()
streams()
