from functools import singledispatch, singledispatchmethod
from collections.abc import Sequence


@singledispatch
def show(value, indent=0):
    return f"<{value!r}>"


@show.register
def _(value: int | float, indent=0):
    return f"number {value}"


@show.register(bool)
def _(value, indent=0):
    return "yes" if value else "no"


@show.register(Sequence)
def show_items(value, indent=0):
    return [show(item, indent + 1) for item in value]


@show.register(str)
@show.register(type(None))
def _(value, indent=0):
    return f"{value} at {indent}"


class Left:
    def __repr__(self):
        return type(self).__name__


class Right:
    pass


class Both(Right, Left):
    pass


print(show(Left()))


@show.register(Left)
def _(value, indent=0):
    return "left"


@show.register(Right)
def _(value, indent=0):
    return "right"


print(show(1), show(2.5), show(True), show("a", indent=2), show([1, None]), show(3j))
print(list(map(show, [Left(), Right(), Both()])), show_items("ab"))


class Printer:
    @singledispatchmethod
    def put(self, value):
        raise NotImplementedError(type(value).__name__)

    @put.register
    def _(self, value: int):
        return value + 1

    @put.register(list)
    def _(self, value):
        return [self.put(item) for item in value]


print(Printer().put(1), Printer().put([1, 2]))
try:
    Printer().put("x")
except NotImplementedError as error:
    print(error)


def again():
    return 1


print(again())


def again():
    return "two"


print(again())
