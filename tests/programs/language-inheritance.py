"""Several bases, and what classes do as they are made."""

from abc import ABC, ABCMeta, abstractmethod
from collections.abc import Mapping, MutableMapping, MutableSequence
from dataclasses import dataclass
from enum import Enum, auto
from heapq import heappop, heappush
from typing import Generic, NamedTuple, Protocol, TypedDict, TypeVar

T = TypeVar("T")


class Root:
    def __init__(self) -> None:
        self.trail = ["root"]

    def steps(self) -> list[str]:
        return ["root"]

    @classmethod
    def kind(cls) -> str:
        return cls.__name__

    @property
    def size(self) -> int:
        return 1


class Left(Root):
    def __init__(self) -> None:
        super().__init__()
        self.left = 1.5
        self.count = 1
        self.trail.append("left")

    def steps(self) -> list[str]:
        return ["left", *super().steps()]

    @classmethod
    def kind(cls) -> str:
        return "left " + super().kind()

    @property
    def size(self) -> int:
        return 2 * super().size


class Right(Root):
    def __init__(self) -> None:
        super().__init__()
        self.right = "r" * 3
        self.count = 10
        self.trail.append("right")

    def steps(self) -> list[str]:
        return ["right", *super().steps()]

    def forget(self) -> None:
        self.count = None

    def bump(self):
        self.count += 1
        return self.count

    @classmethod
    def kind(cls) -> str:
        return "right " + super().kind()

    @property
    def size(self) -> int:
        return 3 + super().size


class Both(Left, Right):
    def __init__(self) -> None:
        super().__init__()
        self.own = [self.left]


class Reversed(Right, Left):
    pass


def diamond() -> None:
    for item in [Root(), Left(), Right(), Both(), Reversed()]:
        print(item.trail, item.steps(), item.kind(), item.size, isinstance(item, Right))
    lefts: list[Left] = [Left(), Both(), Reversed()]
    for left in lefts:
        if isinstance(left, Right):
            print(left.bump(), left.count, left.right, left.left, Left.steps(left))
        match left:
            case Right(right=text):
                print(text)
    either: list[Left | Right | int] = [Left(), Both(), Right(), 4]
    print([x.bump() for x in either if isinstance(x, Right)], issubclass(Both, Right))
    cycle = Both()
    cycle.forget()
    print(cycle.count)
    cycle.trail.append(str(cycle.own))


class Shouting:
    def greet(self) -> str:
        return super().greet().upper() + self.mark

    def label(self) -> str:
        return f"<{self.name}>"


class Named:
    name: str

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.name})"


class Person:
    mark = "!"

    def __init__(self, name: str) -> None:
        self.name = name

    def greet(self) -> str:
        return f"hello {self.name}"


class Aged:
    def __init__(self, age: int) -> None:
        self.age = age


class Crier(Shouting, Named, Person, Aged):
    def __init__(self, name: str, age: int) -> None:
        Person.__init__(self, name)
        Aged.__init__(self, age)


class Sized(Protocol):
    def greet(self) -> str: ...

    def twice(self) -> str:
        return self.greet() * 2


class Polite(Person, Sized):
    pass


class Shape(metaclass=ABCMeta):
    @abstractmethod
    def area(self) -> float: ...


class Store(ABC, Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []


class Square(Shape, Store[float]):
    def area(self) -> float:
        return sum(self.items)


class Table(Named, dict[str, int]):
    pass


@dataclass
class Stamped:
    stamp: int = 0


@dataclass
class Titled:
    title: str = ""


@dataclass
class Page(Stamped, Titled):
    body: str = "text"


def mixins() -> None:
    crier, square, table = Crier("ann", 40), Square(), Table(a=1)
    print(crier.greet(), crier.label(), crier, crier.age, Polite("bo").twice())
    for shouter in [crier, Shouting()]:
        try:
            print(shouter.label())
        except AttributeError as error:
            print(error)
    square.items.append(2.5)
    table.name = "t"
    table["b"] = 2
    print(square.area(), table, len(table), isinstance(table, Mapping), Page("t", 3))


class AppError(Exception):
    def __init__(self, message: str, code: int = 1) -> None:
        super().__init__(message)
        self.code = code


class BadValue(AppError, ValueError):
    pass


class Missing(AppError, KeyError, AttributeError):
    pass


def errors() -> None:
    for error in [BadValue("bad", 2), Missing("key"), AppError("plain"), ValueError("built in")]:
        try:
            raise error
        except ValueError as caught:
            print("value", caught, caught.code if isinstance(caught, AppError) else None)
        except LookupError as caught:
            print("lookup", caught, repr(caught))
        except AppError as caught:
            print("app", caught.code)


class Colour(str, Enum):
    RED = "red"
    BLUE = "blue"


class Level(int, Enum):
    LOW = 1
    HIGH = 2


class Described(Enum):
    def describe(self) -> str:
        return f"{self.name}={self.value}"


class Mood(Described):
    CALM = auto()


class Loud:
    def shout(self) -> str:
        return str(self).upper()


class Animal(Loud, Enum):
    CAT = "cat"


def enums() -> None:
    print(Colour.RED, f"{Colour.RED} {Colour.BLUE:>12} {Level.LOW}", repr(Level.HIGH), "%s" % Colour.RED)
    print(Colour.RED == "red", Colour("blue").upper(), Colour.RED + "!", Level.LOW + 1, Level.LOW < Level.HIGH)
    print({Colour.RED: 1}[Colour.RED], isinstance(Colour.RED, str), ",".join(Colour), sorted(Colour))
    print(Mood.CALM.describe(), isinstance(Mood.CALM, Described), Animal.CAT.shout(), Animal("cat"))


class Heap(list[int]):
    def append(self, item: int) -> None:
        heappush(self, item)

    def pop(self, index: int = -1) -> int:
        return heappop(self)


class Folded(dict[str, int]):
    def __setitem__(self, key: str, value: int) -> None:
        super().__setitem__(key.lower(), value)

    def __getitem__(self, key: str) -> int:
        return dict.__getitem__(self, key.lower())

    def __contains__(self, key: str) -> bool:
        return super(Folded, self).__contains__(key.lower())

    def update(self, other: dict[str, int]) -> None:
        print("updating")


class LoudSet(set[int]):
    def add(self, item: int) -> None:
        print("adding", item)
        super().add(item)


class Wrapped(MutableMapping[str, int]):
    def __init__(self) -> None:
        self.data: dict[str, int] = {}

    def __getitem__(self, key: str) -> int:
        return self.data[key]

    def __setitem__(self, key: str, value: int) -> None:
        self.data[key] = value + 1

    def __delitem__(self, key: str) -> None:
        del self.data[key]

    def __iter__(self):
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)


class Row(MutableSequence[int]):
    def __init__(self) -> None:
        self.data: list[int] = []

    def __getitem__(self, at: int) -> int:
        return self.data[at]

    def __setitem__(self, at: int, value: int) -> None:
        self.data[at] = value

    def __delitem__(self, at: int) -> None:
        del self.data[at]

    def __len__(self) -> int:
        return len(self.data)

    def insert(self, at: int, value: int) -> None:
        self.data.insert(at, value)


def fill(items: list[int], table: dict[str, int]) -> None:
    for item in [3, 1, 2]:
        items.append(item)
    table["Key"] = items.pop()
    table.setdefault("Other", 5)
    table |= {"Third": 6}
    print(items, table, "KEY" in table, "KEY" in table.keys(), table.get("Key"), table["Key"])


def containers() -> None:
    fill([], {})
    fill(Heap(), Folded())
    seen, wrapped, row = LoudSet([1]), Wrapped(), Row()
    seen.add(2)
    seen.update([3])
    wrapped.update({"a": 1}, b=2)
    print(seen, wrapped.setdefault("c", 3), wrapped.pop("a"), wrapped.pop("z", None), wrapped.popitem(), wrapped == {"c": 4})
    row.extend([1, 2, 3])
    row += [4]
    row.reverse()
    row.remove(3)
    print(row.pop(), list(reversed(row)), [it.__name__ for it in Both.__mro__], BadValue.__bases__)


class Name(str):
    def initial(self) -> str:
        return self[0].upper()

    def lower(self) -> str:
        return super().lower()


class Shouted(Name):
    def __new__(cls, text: str, times: int = 1):
        made = super().__new__(cls, text.upper())
        made.times = times
        return made

    def lower(self) -> str:
        return super().lower() + "!" * self.times


class Celsius(float):
    def __str__(self) -> str:
        return f"{self:.1f} C"


class Money(int):
    def __repr__(self) -> str:
        return f"${int(self)}"

    def __add__(self, other: int) -> "Money":
        return Money(int(self) + int(other))


class Pair(NamedTuple):
    left: int
    right: int


class Summed(Pair):
    def total(self) -> int:
        return self.left + self.right


class Film(TypedDict):
    title: str


class Rated(Film, total=False):
    stars: int


def values() -> None:
    names, warm, price = [Name("ann"), Shouted("bo", 2)], Celsius(21.55), Money("12")
    print(names, [(it.initial(), it.lower(), len(it), it + "?", "n" in it, list(it)) for it in names])
    print(names[0] == "ann", sorted(names), {names[0]: 1}, "anna".startswith(names[0]), f"{names[0]:>5}|{names[1]}", "-".join(names), bool(Name("")))
    print(warm, [warm], f"{warm} {warm:.0f}", warm * 2, round(warm), abs(warm), warm > 20, max(warm, Celsius(30)))
    print(price, price + 3, price - 2, 1 + price, -price, f"{price} {price:03}", price == 12, price.bit_length())
    things: list[object] = [warm, price, names[1], 1.5]
    print([(isinstance(it, float), isinstance(it, int), isinstance(it, str)) for it in things], things)
    film: Rated = {"title": "up", "stars": 4}
    print(Summed(1, 2), Summed(1, 2).total(), Summed(1, 2)._replace(left=5), Summed(1, 2) == Pair(1, 2), film["title"].title())


diamond()
containers()
values()
mixins()
errors()
enums()
