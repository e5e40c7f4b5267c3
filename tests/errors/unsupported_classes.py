from collections import namedtuple
from enum import Enum


class Finalised:
    def __init_subclass__(cls) -> None:
        pass


class Dynamic:
    def __getattribute__(self, name: str) -> int:
        return 0


class Tagged(Finalised, tag="a"):
    pass


class Looping:
    for index in range(3):
        def method(self) -> None: pass


class Count(int):
    def __repr__(self) -> str:
        return "many"


plain: int = Count(3)


class Raw(bytes):
    pass


class Logged(list[int]):
    def __len__(self) -> int:
        return 0


class Planet(Enum):
    EARTH = 1

    def __new__(cls, number: int) -> "Planet":
        return cls.EARTH


def local_class(size: int) -> None:
    class Local:
        def area(self) -> int:
            return size
    size += 1

class First:
    pass


class Second(First):
    pass


class Disordered(First, Second):
    pass


class Container(list[int], dict[int, int]):
    pass


class Lonely(First, tag="a"):
    pass


Point = namedtuple("Point", "x x")
