"""`*args`, `**kwargs`, `f(*items)` and `f(**names)`, with CPython's errors for those that do not pair."""

import itertools
import math
import os.path
import struct
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, NamedTuple, TypedDict, Unpack


def total(*numbers: int, scale: float = 1.0) -> float:
    return sum(numbers) * scale


def tag(name: str, /, *children: str, **attributes: str) -> str:
    shown = "".join(f" {key}={value!r}" for key, value in attributes.items())
    attributes.clear()
    return f"<{name}{shown}>{''.join(children)}"


def first[T](*items: T) -> T:
    return items[0]


def box(width: int, height: int, depth: int = 1, *, label: str = "box", unit: str) -> str:
    return f"{label} {width * height * depth}{unit}"


def three(a: int, b: int, c: int, /) -> int:
    return a * 100 + b * 10 + c


def noisy[T](value: T) -> T:
    print("made", value, end="; ")
    return value


def attempt(call: Callable[[], object]) -> None:
    try:
        print(call())
    except TypeError as error:
        print(error)


numbers, words, style = [1, 2, 3], ["a", "b"], {"id": "x", "name": "n"}
print(total(), total(1, 2), total(*numbers), total(5, *numbers, *range(3), 7, scale=0.5), first(*words))
print(tag("p"), tag("p", "t", *words, lang="en", **style), tag(*words, **style), style, first(1.5, 2.5))
print(three(*numbers), three(9, *numbers[:2]), three(*numbers[:1], 8, *(n for n in [4])), three(*(1, 2), 3))
print(three(noisy(1), *noisy(()), *noisy([2]), noisy(3)), box(*numbers, unit="m"))
settings: dict[str, int | str] = {"height": 2, "unit": "cm", "label": "crate"}
print(box(3, **settings), box(*numbers[:1], **settings, **{"depth": 5}))
for count in range(5):
    attempt(lambda: three(*range(count)))
    attempt(lambda: box(*range(1, count + 1), unit=""))
for names in [{"width": 1}, {"colour": 1}, {"depth": 2}, {"unit": 1}]:
    attempt(lambda: box(1, 2, unit="", **names))
attempt(lambda: box(**{"depth": 1}))
attempt(lambda: box(*numbers))
attempt(lambda: three(1, **{"b": 1, "c": 2}))
attempt(lambda: tag("p", **style, **{"id": "y"}))
attempt(lambda: three(*(1, 2)))

print(*numbers, sep="-")
print("row", *words, 1.5, **{"sep": "|", "end": "!\n"})
print(list(zip(*[[1, 2], [3, 4]])), max(*numbers), min(0, *numbers), list(range(*numbers[:2])), divmod(*[7, 2]))
print("{} {} {id}".format(*words, **style), dict(**style), dict({"k": "v"}, **style), Counter(**{"a": 2}))
print(os.path.join("/", *words), math.hypot(*[3.0, 4.0]), math.gcd(*[12, 18]), struct.pack("3B", *numbers))
print(list(itertools.chain(*[[1], [2, 3]])), list(itertools.product(*[[1, 2], [3]])), set().union(*[{1}, {2}]))
print(sorted(numbers, **{"reverse": True}), partial(box, 1, unit="a")(*[2], **{"unit": "b"}))


class Options(TypedDict, total=False):
    label: str
    depth: int


def shipped(**options: Unpack[Options]) -> str:
    return box(2, 2, unit="l", **options) + options.get("label", "").upper()


def anything(*args, **kwargs) -> None:
    print(len(args), args, kwargs, [type(arg).__name__ for arg in args], args[0] if args else None)


def popping(*args: Any, **kwargs: Any) -> str:
    times = kwargs.pop("times", 1)
    return box(*args, **kwargs) * times + (kwargs["unit"].upper() if "unit" in kwargs else "")


def adding(*args: Any, **kwargs: Any) -> str:
    kwargs.setdefault("unit", "mm")
    kwargs["depth"] = 10
    return box(*args, **kwargs)


chosen: Options = {"depth": 3}
print(shipped(), shipped(label="big", depth=2), box(1, 1, unit="", **chosen), shipped(**chosen))
anything()
anything(1, "b", [2.5], key=None, other=(1, 2))
anything(*numbers, z="y", **style)
print(popping(1, 2, unit="m"), popping(1, times=2, height=3, unit="k"), adding(1, 2), adding(1, height=2, unit="u"))


@dataclass
class Item:
    name: str
    price: float
    count: int = 1


class Point(NamedTuple):
    x: int
    y: int


class Shape:
    def __init__(self, name: str, sides: int = 0) -> None:
        self.name, self.sides = name, sides

    def grow(self, by: int = 1, *more: int) -> int:
        return self.sides + by + sum(more)


class Square(Shape):
    def __init__(self, *args: Any, colour: str = "red", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.colour = colour

    def grow(self, by: int = 100, *more: int) -> int:
        return -super().grow(by, *more)


class Failure(Exception):
    def __init__(self, code: int, *details: str) -> None:
        super().__init__(*details)
        self.code = code


item = Item(**{"name": "nut", "price": 0.5})
print(item, Item(**asdict(item)) == item, replace(item, **{"count": 4}), Point(*[1, 2]), three(0, *Point(4, 5)))
for shape in [Shape("dot"), Square("tile", sides=4), Square(*["one"], colour="blue")]:
    print(shape.name, [shape.grow(*numbers[:count]) for count in range(4)], shape.grow(**{"by": 2}))
print(repr(Failure(1, *words)), (lambda *args, **kwargs: (args, kwargs))(1, a=2))

commands = {"neg": lambda a: -a, "add": lambda a, b: a + b, "three": three, "total": total}
registry: dict[str, Callable[..., object]] = {"box": box, "tag": tag, "item": Item}
for name, command in commands.items():
    attempt(lambda: command(*numbers[:2]))
attempt(lambda: commands["neg"](1))
attempt(lambda: commands["add"](1))
attempt(lambda: registry["box"](1, 2, unit="m"))
attempt(lambda: registry["item"]("bolt", price=1.5))
attempt(lambda: registry["tag"](*words, **style))
attempt(lambda: registry["box"](1, unit="m"))
