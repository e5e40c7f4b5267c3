from dataclasses import dataclass


@dataclass
class Point:
    x: int
    y: int


class Plain:
    pass


def move(point: Point, /, distance: int, *, relative: bool = True) -> None:
    pass


def calls(point: Point) -> None:
    move(point)
    move(point, 1, False)
    move(point, 1, distance=2)
    move(point, 1, relativ=False)
    move(point=point, distance=1)
    Point(1)
    Plain(1)
    len()
    "a".upper(1)
    range("a")
