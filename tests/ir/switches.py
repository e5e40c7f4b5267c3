"""Many tests of one tag become a switch. A few stay branches."""


class Triangle:
    def sides(self) -> int:
        return 3


class Square:
    def sides(self) -> int:
        return 4


class Pentagon:
    def sides(self) -> int:
        return 5


class Hexagon:
    def sides(self) -> int:
        return 6


class Octagon:
    def sides(self) -> int:
        return 8


def subject_many(shape: Triangle | Square | Pentagon | Hexagon | Octagon) -> int:
    return shape.sides()


def subject_few(shape: Triangle | Square | Pentagon) -> int:
    return shape.sides()


print(subject_many(Square()), subject_few(Square()))
