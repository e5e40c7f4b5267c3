"""Several bases, and what classes do as they are made."""

from abc import ABC, ABCMeta, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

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

    def bump(self) -> int:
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


diamond()
mixins()
errors()
enums()
