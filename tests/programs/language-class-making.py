"""Nested classes, class attributes, `__new__`, `__init_subclass__`, records and copies."""

import copy
from collections import OrderedDict, defaultdict, namedtuple
from dataclasses import InitVar, asdict, dataclass, field, fields, is_dataclass
from enum import Enum, IntFlag, auto
from typing import ClassVar, NamedTuple, Self, TypedDict


class Tree:
    @dataclass
    class Node:
        value: int
        next: "Tree.Node | None" = None

    class Kind(Enum):
        LEAF = 1

    class Empty(LookupError):
        pass

    default = Kind.LEAF

    def __init__(self) -> None:
        self.head: Tree.Node | None = None

    def push(self, value: int) -> Node:
        self.head = self.Node(value, self.head)
        return self.head


def local(n: int) -> str:
    class Base:
        unit = "cm"

        def double(self) -> "Length":
            return Length(2 * self.size)

    @dataclass
    class Length(Base):
        size: int

    Pair = namedtuple("Pair", "left right")
    return f"{Length(n).double()} {Length.unit} {Pair(n, 'x')} {Base}"


def nested() -> None:
    tree = Tree()
    print(tree.push(1), tree.push(2), Tree.default, Tree.Node, Tree.Node.__name__, local(1), local(2))
    try:
        raise Tree.Empty("none")
    except Tree.Empty as error:
        print(repr(error), type(error).__qualname__)


class Ticket:
    issued = 0
    last = None
    prefix: ClassVar[str] = "T"

    def __init__(self) -> None:
        type(self).issued += 1
        Ticket.last = self

    @classmethod
    def rename(cls, prefix: str) -> None:
        cls.prefix = prefix


class Urgent(Ticket):
    pass


class Critical(Urgent):
    pass


def attributes() -> None:
    try:
        print(Ticket.FIRST)
    except AttributeError as error:
        print(error)
    print(hasattr(Urgent, "FIRST"))
    Ticket.FIRST = Ticket()
    print(hasattr(Urgent, "FIRST"), hasattr(Ticket.FIRST, "FIRST"))
    tickets = [Ticket(), Urgent(), Urgent()]
    Urgent.rename("U")
    print(Ticket.issued, Urgent.issued, Critical.issued, [(it.prefix, it.issued) for it in tickets])
    Critical()
    print(Urgent.issued, Critical.issued, Critical.prefix, type(Urgent.last).__name__, Urgent.FIRST.prefix)


class Single:
    _instance = None

    def __new__(cls, name: str):
        if cls._instance is None:
            cls._instance = super().__new__(cls)
            cls._instance.made = 0
        return cls._instance

    def __init__(self, name: str) -> None:
        self.name = name
        self.made += 1


class Number:
    def __new__(cls, value: int) -> "Number":
        return cls._pick(value)

    @classmethod
    def _pick(cls, value: int) -> "Number":
        return object.__new__(Even) if value % 2 == 0 else object.__new__(cls)

    def __init__(self, value: int) -> None:
        self.text = str(value)

    def twin(self) -> Self:
        made = object.__new__(self.__class__)
        made.text = self.text + "'"
        return made


class Even(Number):
    def __init__(self, value: int) -> None:
        self.text = f"2*{value // 2}"


class Plugin:
    registry = {}

    def __init_subclass__(cls, key="plain", **kwargs):
        super().__init_subclass__(**kwargs)
        cls.key = key
        Plugin.registry[key] = cls

    def run(self) -> str:
        return f"{type(self).__name__} {self.key}"


class Csv(Plugin, key="csv"):
    pass


class Plain(Csv):
    pass


def making() -> None:
    print(Single("a") is Single("b"), Single("c").name, Single("d").made)
    print([(type(it).__name__, it.text, it.twin().text) for it in (Number(3), Number(4))])
    print([kind().run() for kind in Plugin.registry.values()])


class Planet(Enum):
    EARTH = (5.97, 6.37)
    MARS = (0.64, 3.39)
    HOME = (5.97, 6.37)

    def __init__(self, mass: float, radius: float) -> None:
        self.mass = mass
        self.gravity = mass / radius**2


class Word(Enum):
    @staticmethod
    def _generate_next_value_(name, start, count, last_values):
        return f"{name.lower()}{count}{len(last_values)}"

    YES = auto()
    NO = auto()

    @classmethod
    def _missing_(cls, value: object) -> "Word | None":
        return cls.NO if value == "never" else None


Suit = Enum("Suit", "CLUBS, HEARTS")
Mode = IntFlag("Mode", ["R", "W", "X"])
Point = namedtuple("Point", ["x", "y", "tag"], defaults=[None])
Halves = namedtuple("Halves", "left right")
Size = NamedTuple("Extent", [("width", int), ("height", int)])
Row = TypedDict("Row", {"first name": str})


class Span(namedtuple("Span", "start end")):
    """Ordered."""

    __slots__ = ()

    def __new__(cls, start, end):
        return super().__new__(cls, min(start, end), max(start, end))

    def length(self):
        return self.end - self.start


@dataclass
class Account:
    name: str
    secret: InitVar[str]
    digest: int = field(init=False, repr=False)
    tags: list[str] = field(default_factory=list)

    def __post_init__(self, secret: str) -> None:
        self.digest = len(secret)


def records() -> None:
    print(Planet.MARS.gravity, Planet((5.97, 6.37)), list(Word), Word("never"), list(Suit), Mode.R | Mode.X)
    first, second = Point(1, 2), Point(0.5, y=3, tag="t")
    x, y, _ = first
    print(first, second, x + y, first._replace(y=9), second._asdict(), Point._fields, Point(*[4, 5]), Point._make([6, 7, 8]))
    print(Planet.HOME, Halves._make("a,b".split(",")))
    row: Row = {"first name": "ann"}
    print(Size(1, 2), Span(5, 2), Span(5, 2).length(), Span.__doc__, row, first < Point(1, 3), {first: 1}[Point(1, 2)])
    account = Account("ann", "hush")
    print(account, asdict(account), [(it.name, it.init) for it in fields(account)], len(fields(Account)))
    print(is_dataclass(account), is_dataclass(Account), is_dataclass(first), is_dataclass(3))


class Items(list):
    def first(self):
        return self[0]


class Stack(list):
    def push(self, item):
        self.append(item)


class Squares:
    low = high = 2
    table = {}
    for n in range(low, 4):
        table[n] = n * n
        high += n
    del n
    size = len(table)


class Tally(list[int]):
    def __init__(self) -> None:
        self.names = ["n"]


class Link:
    shared = 1

    def __init__(self, data: list[int]) -> None:
        self.data, self.other = data, self


class Tagged(Link):
    def __deepcopy__(self, memo):
        return Tagged(copy.deepcopy(self.data, memo) + [0])


def copies() -> None:
    words, tally = Items(), Tally()
    words.append("w")
    tally.append(4)
    print(words.first(), Items([1.5]).first(), tally)
    stack = Stack()
    stack.push(2)
    print(stack, Squares.table, Squares().high, Squares.size, [it.__name__ for it in Ticket.__subclasses__()])
    data = [1]
    links = [Link(data), Link(data), Tagged(data)]
    links[0].shared = 2
    made, flat = copy.deepcopy(links), copy.copy(links[0])
    made[0].data.append(2)
    print([(it.data, it.other is it, it.shared) for it in made], data, flat.data is data, flat.other is links[0])
    other, same = copy.deepcopy(tally), copy.copy(tally)
    other.names.append("m")
    same.append(5)
    groups = defaultdict(list, a=[Point(1, 2)])
    print(other, other.names, same, same.names, tally, copy.deepcopy((groups, OrderedDict(k=Tree.Node(1)), Word.NO)))


nested()
attributes()
making()
records()
copies()
if __name__ == "__main__":

    class Late(Ticket):
        def name(self) -> "Late":
            return self

    print(Late().name().issued)
