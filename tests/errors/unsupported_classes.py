from enum import Enum


class Finalised:
    def __init_subclass__(cls) -> None:
        pass


class Dynamic:
    def __getattr__(self, name: str) -> int:
        return 0


class Tagged(Finalised, tag="a"):
    pass


class Looping:
    for index in range(3):
        pass


class Count(int):
    pass


class Logged(list[int]):
    def append(self, item: int) -> None:
        pass


class Planet(Enum):
    EARTH = (1.0, 2.0)

    def __init__(self, mass: float, radius: float) -> None:
        self.mass = mass


def local_class() -> None:
    class Local:
        pass
