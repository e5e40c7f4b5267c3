"""When `__eq__` returns `NotImplemented`, the other operand is not asked."""


class Point:
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point)


class Named(Point):
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Named):
            return NotImplemented
        return True


print(Point() == Named(), Named() == Point())
