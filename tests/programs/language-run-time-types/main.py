"""Nothing that a program can tell as it runs depends on a declared type or a type argument."""

from __future__ import annotations

from collections import Counter, OrderedDict
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence, Sized
from dataclasses import asdict, astuple, dataclass, field, replace
from enum import StrEnum
from functools import cache, lru_cache
from typing import Callable, NamedTuple, Protocol, TypedDict, runtime_checkable


@dataclass(frozen=True, order=True)
class Ok[T]:
    value: T


class Box[T]:
    def __init__(self, item: T) -> None:
        self.item = item

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Box) and self.item == other.item

    def __hash__(self) -> int:
        return hash(self.item)

    def size(self) -> int:
        return 1


class Crate[T](Box[T]):
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self.item == other.item

    def __hash__(self) -> int:
        return hash(self.item)


class Movie(TypedDict):
    year: int


class Colour(StrEnum):
    RED = "red"


def relation[A, B](a: A, b: B) -> str:
    same = "is" if type(a) is type(b) else "is not"
    if type(a) != type(b):  # noqa: E721
        same += " differs"
    return f"{same} {isinstance(a, type(b))} {issubclass(type(b), type(a))}"


def classes() -> None:
    movie: Movie = {"year": 1}
    print(relation([1], ["a"]), relation((1, 2), (1,)), relation({1: 2}, {"a": 1.5}))
    print(relation(Ok(1), Ok("a")), relation(Box(1), Crate("a")), relation(movie, {1: 2}))
    print(relation({1}, [1]), relation((1,), tuple([1.5])), relation(Counter("a"), {1: 2}))
    print(type(relation) is type(classes), type(int) is type(Ok), type(object()) is object)
    print(type(x for x in "a") is type(x for x in [1]), type(movie), type(movie).__name__)
    numbers: list[Box[int]] = [Box(1), Crate(1)]
    texts: list[Box[str]] = [Box("a"), Crate("a")]
    print([relation(a, b) for a in numbers for b in texts])
    things: list[object] = [[1], ["a"], (1,), (), Ok(1), Ok(None), Crate(1), movie, Colour.RED]
    kinds: list[object] = [type(numbers[1]), type(texts[1]), type([1.5]), list, type((1, 2)), Ok]
    print([[type(a) is kind for kind in kinds].count(True) for a in things], len(set(kinds)))
    print(Counter(type(a) for a in things).most_common(3), [isinstance(a, str) for a in things])
    print(type(["a"]) in {type([1]): "found"}, type([1]) in (type(["a"]), int))
    print(numbers[0].size == numbers[0].size, len({Box(1).size, numbers[1].size}))


def lookup(key: str) -> Ok[int | None]:
    return Ok(len(key) if key else None)


def generic_equality() -> None:
    print(lookup("abc") == Ok(3), lookup("") == Ok(None), lookup("a") != Ok(1.0), Ok(1) == Ok("a"))
    print(Ok(1) < Ok(1.5), Ok(2.0) in [Ok(2)], Ok(1.0) in {Ok(1)}, Ok(Ok([1])) == Ok(Ok([1.0])))
    print(Box(1) == Box(1.0), Box(1) == Box("a"), Crate(1) == Crate(1.0), Box(1.0) == Crate(1))
    things: list[object] = [Ok(1), Ok(1.0), Ok("a"), Box(1), Box(True), Crate(1.0), 1]
    print([things.count(thing) for thing in things], len(set(things)))
    match lookup("ab"):
        case Ok(value=2):
            print("two")


@runtime_checkable
class Closable(Protocol):
    def close(self) -> str: ...


class Plugin:
    pass


class FilePlugin(Plugin):
    def close(self) -> str:
        return "file"

    def __call__(self) -> int:
        return 1

    def __len__(self) -> int:
        return 0


class Indexed(Plugin):
    def __getitem__(self, index: int) -> int:
        return [1, 2][index]

    def __eq__(self, other: object) -> bool:
        return False


class Socket:
    __hash__ = None

    def close(self) -> str:
        return "socket"


class Row(Sequence[int]):
    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> int:
        return [7, 8][index]


class Names(list[str]):
    pass


def shape[T](value: T) -> str:
    match value:
        case [first, _]:
            return f"two from {first}"
        case {"year": year}:
            return f"year {year}"
        case _:
            return "other"


def protocols() -> None:
    plugins: list[Plugin] = [Plugin(), FilePlugin(), Indexed()]
    for plugin in plugins:
        print(isinstance(plugin, Sized), isinstance(plugin, Hashable), isinstance(plugin, Iterable))
        if isinstance(plugin, Closable):
            print(plugin.close())
        if callable(plugin):
            print(plugin(), issubclass(type(plugin), Closable), issubclass(FilePlugin, type(plugin)))
        match plugin:
            case Closable():
                print("matched", plugin.close())
    things: list[object] = [Socket(), *plugins, None, "ab", [1], {1: 2}, (1,), Row(), iter([1])]
    for thing in things:
        tests = [isinstance(thing, kind) for kind in (Sized, Hashable, Iterable, Container)]
        print(tests, isinstance(thing, Sequence), isinstance(thing, Mapping), end=" ")
        print(thing.close() if isinstance(thing, Closable) else "-", callable(thing))
    actions: list[Callable[[], int]] = [FilePlugin(), Box(1).size]
    print([bool(action) for action in actions], [1 for action in actions if action])
    movie: Movie = {"year": 1}
    print(shape(Row()), shape(Names("ab")), shape(Indexed()), shape("ab"), shape(movie))
    texts: list[Sequence[str]] = ["ab", ["a", "b"]]
    print([shape(text) for text in texts], shape(OrderedDict(year=2)))


@dataclass
class Event:
    at: int


@dataclass
class Click(Event):
    button: str


@dataclass
class Group(Event):
    members: list[Event]


class Plain(Click):
    pass


class Size(NamedTuple):
    width: int


@dataclass
class Log:
    first: Event | None
    extra: object
    pair: tuple[Click, int]
    size: Size
    tags: list[int] | None = None
    rest: Log | None = None
    by_name: dict[str, Event] = field(default_factory=dict)


@dataclass
class Tree:
    box: Box[list[int]]
    children: list[Tree]


def records() -> None:
    events: list[Event] = [Event(1), Click(2, "left"), Group(3, [Plain(4, "x"), Group(5, [])])]
    for event in events:
        print(asdict(event), astuple(event), replace(event, at=0))
    inner = Log(None, 1, (Click(1, "a"), 2), Size(3))
    log = Log(events[1], [events[0]], inner.pair, Size(4), [1], inner, {"a": events[2]})
    print(asdict(log), astuple(log), sep="\n")
    print(asdict(log)["tags"] is log.tags, asdict(Ok(Ok(1))), astuple(Ok([Event(1)])))
    tree = Tree(Box([1]), [Tree(Crate([2]), [])])
    box, _ = astuple(tree)
    tree.box.item.append(3)
    print(box.item, astuple(tree) == (Box([1, 3]), [(Crate([2]), [])]), list(asdict(tree)))


@cache
def scaled(value: int, factor: int = 2) -> int:
    print("scaling", end=" ")
    return value * factor


@lru_cache(maxsize=2)
def described[T](value: T) -> str:
    return repr(value)


@cache
def same[T](value: T, /) -> T:
    return value


@cache
def loosely(value: int | float | bool) -> str:
    return repr(value)


@lru_cache(typed=True)
def strictly(value: int | float, other: object) -> str:
    return f"{value} {other}"


class Table:
    @cache  # noqa: B019
    def row(self, index: int = 0) -> list[int]:
        return [index]


class Wide(Table):
    @classmethod
    @lru_cache(1)
    def title(cls) -> str:
        print("titling", end=" ")
        return cls.__name__


class Wider(Wide):
    pass


def caches() -> None:
    print(scaled(1), scaled(1, 2), scaled(value=1), scaled(1, factor=2), scaled(1))
    print(scaled(value=1, factor=2), scaled(factor=2, value=1), list(map(scaled, [1])))
    print(scaled.cache_info(), same(1), same("a"), same((1, 2)), same.cache_info())
    print(described(1.0), described(True), described(1), described("a"), described(True))
    print(described.cache_info(), [loosely(value) for value in [1.0, 1, True]])
    print(strictly(1, 1), strictly(1.0, 1), strictly(1, True), strictly(1, 1), strictly.cache_info())
    for table in [Table(), Wide()]:
        table.row().append(1)
        print(table.row(), table.row(0), table.row(index=0))
    print(Wide.title(), Wide.title(), Wider.title(), Wide.title())

    @cache
    def nested(size: int = 1) -> list[int]:
        return []

    nested().append(1)
    print(nested(), nested(1), nested.cache_info())


def assertions(value: int | None) -> None:
    for message in [None, "text", 3]:
        try:
            assert value is not None
            assert message is None, message
            assert value > 1, f"{value} is small"
        except AssertionError as error:
            print(repr(error), __debug__, end=" ")
    print()


classes()
generic_equality()
protocols()
records()
caches()
assertions(None)
assertions(1)
