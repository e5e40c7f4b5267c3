"""Each operation on each kind of value that an `Any` holds. A label with `?` has another message than CPython's."""

import math
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import Any, Callable, NamedTuple


class Colour(Enum):
    RED = 1


class Level(IntEnum):
    HIGH = 3


class Pair(NamedTuple):
    left: int
    right: str


@dataclass
class Vector:
    x: int

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x) if isinstance(other, Vector) else NotImplemented

    def __rmul__(self, times: int) -> "Vector":
        return Vector(self.x * times) if isinstance(times, int) else NotImplemented

    def scaled(self, by: int = 2) -> "Vector":
        return Vector(self.x * by)


class Node:
    def __init__(self, data: Any, next: "Node | None" = None) -> None:
        self.data = data
        self.next = next

    def __repr__(self) -> str:
        return f"Node({self.data!r})"

    def __enter__(self) -> int:
        return 5

    def __exit__(self, *details: object) -> None:
        print("left")


def double(n: int) -> int:
    return n * 2


def show(label: str, action: Callable[[], Any]) -> None:
    try:
        print(label, repr(action()))
    except (TypeError, AttributeError, KeyError, IndexError, ValueError, ZeroDivisionError) as error:
        print(label, type(error).__name__, error if label[0] != "?" else "")


def values() -> list[Any]:
    numbers: list[int] = [3, 1]
    return [None, True, 2, 2.5, "ab", b"7", (1, "x"), [1, 2], numbers, {"ab": 1}, {2}, range(3), Level.HIGH, Pair(1, "x"), Vector(2)]


def singles() -> None:
    for v in values() + [Colour.RED]:
        print(v, bool(v), type(v).__name__, v is None, v is True, isinstance(v, (int, tuple)), callable(v), "%s|%r" % (v, v))
        show("neg", lambda: -v)
        show("len", lambda: len(v))
        show("?int", lambda: int(v))
        show("?float", lambda: float(v))
        show("abs", lambda: abs(v))
        show("round", lambda: (round(v), round(v, 1), math.floor(v)))
        show("?sqrt", lambda: math.sqrt(v))
        show("list", lambda: list(v))
        show("?reversed", lambda: list(reversed(v)))
        show("?sum", lambda: sum(v))
        show("?sorted", lambda: sorted(v))
        show("?dict", lambda: isinstance(v, str) or dict(v))
        show("?bytes", lambda: bytes(v))
        show("?join", lambda: "-".join(v))
        show("?starts", lambda: "abc".startswith(v))
        show("?range", lambda: range(v))
        show("?divmod", lambda: divmod(v, 2))
        show("?percent", lambda: "<%s>" % v)
        show("?number", lambda: "%d %.1f" % (v, v))
        show("?braces", lambda: "{} {!r}".format(v, v))
        show("?hash", lambda: {v: 1}[v])
        show("?get", lambda: {"ab": 5}.get(v))
        show("item", lambda: v[0])
        show("?key", lambda: v["ab"])
        show("?slice", lambda: isinstance(v, dict) or v[::-1])
        show("?in", lambda: 1 in v)
        show("real", lambda: v.real)
        show("count", lambda: v.count(1) if not isinstance(v, (str, bytes)) else v.upper())
        show("call", lambda: v())
        show("?spread", lambda: [*v, 0])
        show("has", lambda: (hasattr(v, "x"), getattr(v, "name", None)))


def pairs() -> None:
    for a in values():
        for b in values():
            print(a == b, a != b, end=" ")
            show("?+", lambda: a + b)
            show("?*", lambda: a * b)
            show("?<", lambda: a < b)
            show("?|", lambda: a | b)
            show("?/", lambda: a / b)


def objects() -> None:
    things: dict[str, Any] = {"v": Vector(1), "f": double, "g": lambda x, y=1: x + y, "c": Vector, "n": Node(1)}
    things["v"].x += 4
    print(things["v"].scaled(by=3), things["f"](4), things["g"]("a", y="b"), things["c"](7), things["f"].__name__)
    function: Callable[[int], int] = things["f"]
    vector: Vector = things["v"]
    print(function(1), vector is things["v"], isinstance(vector, things["c"]), things["c"] is Vector, type(things["v"]) is Vector)
    chain = Node("a", Node([1], Node(things["n"])))
    chain.data += "b"
    print(chain, chain.next and chain.next.data + [2], id(things["v"]) == id(vector))
    with things["n"] as entered:
        print(entered)
    match things["v"]:
        case Vector(x=n) if n > 1:
            print(n)
    turns: Any = (n * n for n in range(4))
    print(next(turns), list(turns), next(turns, "end"))
    tenths: Any = [0.1] * 10
    print(sum(tenths), min(tenths), list(zip(tenths, "ab")), list(enumerate(tenths))[1])
    total: Any = 0
    for n in range(5):
        total += n / 2 if n % 2 else n
    print(total, double(*[things["v"].x]), things["g"](**{"x": total}))


singles()
pairs()
objects()
