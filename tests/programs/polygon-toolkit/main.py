"""Plane geometry: hulls, clipping and an ASCII plot of a few shapes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Self, override


@dataclass(frozen=True, order=True)
class Vec:
    x: float
    y: float

    def __add__(self, other: "Vec") -> "Vec":
        return Vec(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Vec") -> "Vec":
        return self + -1 * other

    def __mul__(self, k: float) -> "Vec":
        return Vec(self.x * k, self.y * k)

    def __rmul__(self, k: float) -> "Vec":
        return self * k

    def __xor__(self, other: "Vec") -> float:
        return self.x * other.y - self.y * other.x

    def __abs__(self) -> float:
        return math.hypot(self.x, self.y)

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y))

    def __format__(self, spec: str) -> str:
        return "<" + ", ".join(format(c, spec or "g") for c in self) + ">"


class Shape(ABC):
    glyph: ClassVar[str] = "?"
    created: ClassVar[int] = 0

    def __init__(self) -> None:
        Shape.created += 1
        self.serial = Shape.created

    @property
    @abstractmethod
    def area(self) -> float: ...

    @abstractmethod
    def __contains__(self, point: Vec) -> bool: ...

    def __str__(self) -> str:
        return f"{self.__class__.__name__}#{self.serial} '{self.glyph}' area={self.area:.3f}"


class Circle(Shape):
    glyph = "o"

    def __init__(self, centre: Vec, radius: float) -> None:
        if radius <= 0:
            raise ValueError(f"radius must be positive, got {radius}")
        super().__init__()
        self.centre, self.radius = centre, radius

    @property
    def area(self) -> float:
        return math.pi * self.radius**2

    @override
    def __contains__(self, point: Vec) -> bool:
        return abs(point - self.centre) <= self.radius


class Polygon(Shape):
    glyph = "#"

    def __init__(self, points: Iterable[Vec]) -> None:
        super().__init__()
        self.points = tuple(points)

    @classmethod
    def hull(cls, cloud: Sequence[Vec]) -> Self:
        def half(points: Iterable[Vec]) -> list[Vec]:
            chain: list[Vec] = []
            for p in points:
                while len(chain) > 1 and (chain[-1] - chain[-2]) ^ (p - chain[-2]) <= 0:
                    chain.pop()
                chain.append(p)
            return chain[:-1]

        ordered = sorted(set(cloud))
        return cls(half(ordered) + half(reversed(ordered)))

    def edges(self) -> Iterator[tuple[Vec, Vec]]:
        return zip(self.points, self.points[1:] + self.points[:1])

    @property
    def area(self) -> float:
        return math.fsum(a ^ b for a, b in self.edges()) / 2

    @override
    def __contains__(self, point: Vec) -> bool:
        return all((b - a) ^ (point - a) >= 0 for a, b in self.edges())

    def __and__(self, window: "Polygon") -> "Polygon":
        kept = list(self.points)
        for a, b in window.edges():
            source, kept = kept, []
            for p, q in zip(source, source[1:] + source[:1]):
                dp, dq = (b - a) ^ (p - a), (b - a) ^ (q - a)
                if dp >= 0:
                    kept.append(p)
                if dp * dq < 0:
                    kept.append(p + dp / (dp - dq) * (q - p))
        return Polygon(kept)

    def __str__(self) -> str:
        return super().__str__() + " " + " ".join(f"{p:.3g}" for p in self.points)


class Box(Polygon):
    glyph = "+"

    def __init__(self, low: Vec, high: Vec) -> None:
        (x0, y0), (x1, y1) = low, high
        super().__init__([low, Vec(x1, y0), high, Vec(x0, y1)])


def main() -> None:
    cloud = [Vec(float(i * 7 % 23), i * i % 11 + 0.5) for i in range(1, 15)]
    hull = Polygon.hull(cloud + cloud[:3])
    box = Box(Vec(15.0, 3.0), Vec(30.0, 12.0))
    shapes: list[Shape] = [Circle(Vec(33.0, 4.0), 3.5), hull & box, box, hull]
    shapes[1].serial *= 100
    for shape in shapes:
        print(shape)
    for y in range(12, -1, -1):
        cells = (next((s.glyph for s in shapes if Vec(x, y) in s), ".") for x in range(38))
        print(f"{y:02}", "".join(cells))
    print("perimeter", round(sum(abs(b - a) for a, b in hull.edges()), 6))
    print("farthest", max(cloud, key=abs), "least", f"{min(cloud)}")
    print("polygons", sum(isinstance(s, Polygon) for s in shapes), "of", Shape.created)
    try:
        Circle(cloud[0], -0.5)
    except ValueError as error:
        print("rejected:", error)


if __name__ == "__main__":
    main()
