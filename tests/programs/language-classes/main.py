"""Dispatch, class attributes, operators, dataclasses and protocols, where layouts could mislead."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Protocol, Self, runtime_checkable


class Animal(ABC):
    legs = 4
    made: ClassVar[int] = 0
    tricks: ClassVar[list[str]] = []

    def __init__(self, name: str) -> None:
        self.name = name
        Animal.made += 1

    @abstractmethod
    def sound(self) -> str: ...

    def greet(self, times: int = 1, end: str = ".") -> str:
        return self.sound() * times + end

    @property
    def title(self) -> str:
        return self.name

    @classmethod
    def create(cls, name: str) -> Self:
        return cls(name + cls.__name__ + str(cls.legs))

    @staticmethod
    def family() -> str:
        return "animal"


class Dog(Animal):
    def sound(self) -> str:
        return "woof"


class Bird(Animal):
    legs = 2

    def sound(self) -> str:
        return "tweet"

    def greet(self, times: int = 2, end: str = "!") -> str:
        return "<" + super().greet(times, end) + ">"

    @property
    def title(self) -> str:
        return super().title.upper()

    @staticmethod
    def family() -> str:
        return "bird"

    def __len__(self) -> int:
        return 0

    def __str__(self) -> str:
        return "a bird"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Animal)


def dispatch() -> None:
    zoo: list[Animal] = [Dog("d"), Bird("b"), Bird.create("c")]
    for a in zoo:
        print(a.greet(), a.greet(end="?"), a.title, a.legs, a.family(), bool(a), type(a).__name__)
        print(a.create("x").name, Animal.greet(a), type(a) is Dog, type(a) == Bird, a == zoo[0], zoo[0] != a)
    print(zoo[1], f"{zoo[1]}", zoo.count(zoo[0]))
    methods = [a.greet for a in zoo]
    print([m(1, "") for m in methods])


def class_attributes() -> None:
    print(Animal.made, Dog.made, Bird.made)
    dog, other = Dog("e"), Dog("f")
    dog.legs = 3
    dog.tricks.append("sit")
    print(dog.legs, other.legs, Dog.legs, Bird.tricks)
    Animal.legs = 6
    print(dog.legs, other.legs, Dog.legs, Bird.legs, Dog("g").legs)


def class_values() -> None:
    kinds: dict[str, type[Animal]] = {"dog": Dog, "bird": Bird}
    for name, kind in kinds.items():
        print(kind(name).greet(), kind.family(), kind.legs, isinstance(Dog(""), kind), kind)


def unhashable() -> None:
    pets: list[Animal] = [Dog("d"), Bird("b")]
    try:
        print(len(set(pets)))
    except TypeError as error:
        print(error)


class Money:
    def __init__(self, cents: int) -> None:
        self.cents = cents

    def __add__(self, other: "Money") -> "Money":
        return Money(self.cents + other.cents)

    def __radd__(self, other: int) -> "Money":
        return Money(self.cents + other)

    def __lt__(self, other: "Money") -> bool:
        print("lt", end=" ")
        return self.cents < other.cents

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Money):
            return NotImplemented
        return self.cents == other.cents

    def __hash__(self) -> int:
        return self.cents

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.cents})"


class Wallet(Money):
    def __iadd__(self, other: Money) -> Self:
        self.cents += other.cents
        return self

    def __gt__(self, other: Money) -> bool:
        print("gt", end=" ")
        return self.cents > other.cents


def operators() -> None:
    purses: list[Money] = [Money(1), Wallet(2)]
    for purse in purses:
        purse += Money(10)
        print(purse)
    print(purses, sum(purses), Money(1) > Money(2), Money(1) == 1, Money(2) in set(purses))


def reflected_priority() -> None:
    print(Money(1) < Wallet(2))


@dataclass(order=True)
class Point:
    x: float
    y: float = 0.0
    tags: list[str] = field(default_factory=list, compare=False, repr=False)


@dataclass(order=True)
class Point3(Point):
    z: float = 0.0


class Pixel(Point):
    pass


@dataclass(frozen=True)
class Key:
    name: str
    parts: tuple[int, ...] = ()


class Pair(NamedTuple):
    left: int
    right: str = "r"


def records() -> None:
    points: list[Point] = [Point(1.0), Point3(1.0), Point3(1.0, z=2.0), Pixel(1.0)]
    print(points, [[a == b for b in points] for a in points])
    print([replace(p, y=5.0) for p in points])
    print({Key("a", (1,)): 1}[Key("a", (1,))], Key("a") is Key("a"))
    try:
        print(points[0] < points[1])
    except TypeError as error:
        print(error)


def named_tuples() -> None:
    pair = Pair(1)
    thing: object = pair
    print(pair == (1, "r"), pair + (2,), pair._replace(left=3), hash(pair) == hash((1, "r")))
    print(thing, isinstance(thing, tuple), thing == (1, "r"))


@runtime_checkable
class Sized2(Protocol):
    size: int

    def grow(self, by: int = 1) -> None: ...


class Balloon:
    def __init__(self) -> None:
        self.size = 0

    def grow(self, by: int = 5) -> None:
        self.size += by

    def __repr__(self) -> str:
        return f"Balloon({self.size})"


class Tree:
    def __init__(self) -> None:
        self.name = "oak"
        self.size = 10

    def grow(self, by: int = 1) -> None:
        self.size *= by + 1

    def __repr__(self) -> str:
        return f"Tree({self.size})"


def protocols() -> None:
    balloon = Balloon()
    things: list[Sized2] = [balloon, Tree(), balloon]
    for thing in things:
        thing.grow(2)
        thing.size += 1
    print(things, balloon, things[0] is things[2], things[0] is balloon, things.count(balloon))
    print([isinstance(t, Tree) for t in things], len(set(things)), type(things[1]).__name__)
    things[0].grow()
    print(balloon, isinstance(balloon, Sized2), isinstance(3, Sized2))


class Countdown:
    def __init__(self, n: int) -> None:
        self.n = n

    def __iter__(self) -> Iterator[int]:
        return self

    def __next__(self) -> int:
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n


class Squares:
    def __getitem__(self, index: int) -> int:
        if index > 3:
            raise IndexError(index)
        return index * index


@dataclass
class Views:
    numbers: Sequence[float]
    table: Mapping[str, object]


def abstract_containers() -> None:
    sources: list[Iterable[int]] = [[1], (2, 3), range(2), {4: 5}, b"a", Countdown(2)]
    print([list(s) for s in sources], [list(s) for s in sources], sources[:5])
    numbers, table = [1.5], {"a": 1}
    views = Views(numbers, table)
    numbers.append(2.5)
    table["b"] = 2
    print(views, views.numbers[-1], views.numbers is numbers, views.numbers == numbers)


def legacy_iteration() -> None:
    print([s for s in Squares()], 4 in Squares())


class Stack[T]:
    count: ClassVar[int] = 0

    def __init__(self) -> None:
        self.items: list[T] = []
        Stack.count += 1

    def push(self, item: T) -> Self:
        self.items.append(item)
        return self


class Names(Stack[str]):
    def push(self, item: str) -> Self:
        return super().push(item.title())


def generics() -> None:
    stack: Stack[str] = Names()
    things: list[object] = [stack, Stack[int](), Stack[float](), 1]
    print(stack.push("ada").items, Stack.count, [isinstance(t, Stack) for t in things])
    print(type(things[1]) is type(things[2]), type(things[1]).__name__)


class Base:
    def __init__(self) -> None:
        self.__secret = "base"

    def reveal(self) -> str:
        return self.__secret + self.__helper()

    def __helper(self) -> str:
        return "1"


class Derived(Base):
    def __init__(self) -> None:
        super().__init__()
        self.__secret = "derived"

    def __helper(self) -> str:
        return "2"


def private_names() -> None:
    print(Derived().reveal())


if __name__ == "__main__":
    dispatch()
    class_attributes()
    class_values()
    unhashable()
    operators()
    reflected_priority()
    records()
    named_tuples()
    protocols()
    abstract_containers()
    legacy_iteration()
    generics()
    private_names()
