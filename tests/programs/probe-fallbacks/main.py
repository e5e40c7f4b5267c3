"""Special methods that only a subclass has, through the base's type; generators that resume themselves."""

import copy
import math
from collections.abc import Iterator


class Base:
    def __add__(self, other: "Base") -> str:
        return "add"

    def __mul__(self, other: "Base") -> "Base":
        return self

    def __lt__(self, other: "Base") -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return True

    def __len__(self) -> int:
        return 2

    def __getitem__(self, at: int) -> str:
        return ["first", "second"][at]

    def __index__(self) -> int:
        return 3


class Derived(Base):
    def __radd__(self, other: Base) -> str:
        return "radd"

    def __rmul__(self, other: Base) -> "Derived":
        return self

    def __gt__(self, other: Base) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return False

    def __reversed__(self) -> Iterator[str]:
        return iter(["reversed"])

    def __iter__(self) -> Iterator[str]:
        return iter(["iterated"])

    def __copy__(self) -> "Derived":
        return Further()

    def __int__(self) -> int:
        return 4

    def __float__(self) -> float:
        return 4.5

    def __complex__(self) -> complex:
        return 1j

    def __bytes__(self) -> bytes:
        return b"own"


class Further(Derived):
    def __radd__(self, other: Base) -> str:
        return "further radd"


class Heir(Derived):
    pass


class Sibling(Base):
    def __rmul__(self, other: Base) -> "Sibling":
        return self


class Real:
    def __float__(self) -> float:
        return 1.5


class Rounded(Real):
    def __floor__(self) -> int:
        return -7

    def __ceil__(self) -> int:
        return 7


class Pile[T]:
    def __init__(self, item: T) -> None:
        self.item = item

    def __len__(self) -> int:
        return 1

    def __getitem__(self, at: int) -> T:
        return self.item


class Twice[T](Pile[T]):
    def __reversed__(self) -> Iterator[T]:
        return iter([self.item, self.item])


def subclasses() -> None:
    values: list[Base] = [Base(), Derived(), Further(), Heir(), Sibling()]
    for left in values:
        print([left + right for right in values], [type(left * right).__name__ for right in values])
        print([left < right for right in values], [left == right for right in values])
        print(left + Derived(), left + Heir(), left != Derived(), left in values[:1])
        print(list(reversed(left)), list(left), next(iter(left)), "iterated" in left, sorted(left))
        for word in left:
            print(word, next(reversed(left)), [*enumerate(reversed(left))])
        print(type(copy.copy(left)).__name__, int(left), float(left), complex(left), bytes(left))
    print(bytearray(values[0]), bytearray(values[1]), bytes(True))
    product: Derived = Base() * Derived()
    print(type(product).__name__)
    reals: list[Real] = [Real(), Rounded()]
    print([(math.floor(real), math.ceil(real)) for real in reals])
    piles: list[Pile[int]] = [Pile(1), Twice(2)]
    print([list(reversed(pile)) for pile in piles])


def generators() -> None:
    running: list[Iterator[int]] = []

    def ask(number: int) -> int:
        try:
            return next(running[0], -1) if number == 1 else number
        except ValueError as error:
            print(error)
            return 10

    running.append(ask(number) for number in range(3))
    print(list(running[0]), list(running[0]), next(running[0], "over"))
    running[0] = (next(running[0]) for _ in range(3))
    try:
        next(running[0])
    except ValueError as error:
        print(error, next(running[0], "over"))
    running.clear()


subclasses()
generators()
