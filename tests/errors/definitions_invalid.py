from abc import ABC, abstractmethod
from dataclasses import dataclass


def twice() -> None:
    pass


class twice:
    pass


@dataclass
class Order:
    quantity: int = 1
    name: str


@dataclass
class Shared:
    tags: list[str] = []


class Shape(ABC):
    sides: int

    @abstractmethod
    def area(self) -> float: ...

    def scale(self, factor: float) -> None:
        pass

    def no_self() -> None:
        pass


class Square(Shape):
    sides: str

    def area(self) -> str:
        return "large"

    def scale(self) -> None:
        pass


def uses(shape: Shape) -> None:
    count: int = 0
    count: str = "none"
    super().uses()
    Shape()
