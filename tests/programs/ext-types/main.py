"""An extension's own types: slots, inheritance, members, methods and lifetimes."""

from typing import Any

import shapes


def check_points() -> None:
    point: Any = shapes.Point(1, y=2)
    pixel: Any = shapes.Pixel(5, 6)
    print(point, pixel + point, -pixel, 3 - point, point < pixel, point == 1, point != pixel)
    print(len(pixel), pixel[-1], [axis for axis in point], 2.0 in point, pixel.twice)
    print(shapes.Pixel.origin(), point.origin(), shapes.Point.live(), point.__len__())
    print(isinstance(pixel, shapes.Point), isinstance(point, shapes.Pixel), shapes.Pixel.__mro__)
    print(shapes.Point.__doc__, shapes.Point.twice, shapes.Point.x, shapes.Stack.push)
    empty: Any = b""
    point.label = "home"
    print(point.label, point.unit, empty + point)
    for which in range(9):
        try:
            misuse(which, point)
        except (TypeError, IndexError, AttributeError) as e:
            print(type(e).__name__, e)


def misuse(which: int, point: Any) -> None:
    if which == 0:
        print(point + 1)
    elif which == 1:
        print(point[2])
    elif which == 2:
        print(hash(point))
    elif which == 3:
        print(point.z)
    elif which == 4:
        point[0] = 1
    elif which == 5:
        shapes.Sealed()
    elif which == 6:
        shapes.Point.origin = 1
    elif which == 7:
        point.origin(1)
    else:
        shapes.Stack.push(point, 1)


def check_members() -> None:
    point: Any = shapes.Point()
    values: Any = [7, True, 2.5, "s"]
    for name in ["x", "label", "rank", "serial", "visible", "initial", "unit", "twice", "other"]:
        for value in values:
            try:
                print(name, repr(shapes.set(point, name, value)))
            except (TypeError, AttributeError) as e:
                print(name, type(e).__name__, e)
        try:
            shapes.set(point, name)
        except (TypeError, AttributeError) as e:
            print("deleting", name, type(e).__name__, e)


def check_stacks() -> None:
    stack: Any = shapes.Stack(1, 2)
    stack.note = "kept"
    print(stack.push("top"), stack.push(None), stack.note, stack[1:2], stack["k", 3])
    print(stack(1, key=2), stack(), next(stack), [item for item in stack])
    with stack as items:
        items.append("inside")
    with stack:
        raise KeyError("swallowed")
    try:
        with stack:
            raise ValueError("passed on")
    except ValueError as e:
        print(e, stack.items)


def check_builtin_bases() -> None:
    samples: Any = [1 << 40, 2.5, "é", b"b", bytearray(b"a"), (1,), [1], {1: 2}, {3}]
    for sample in samples:
        derived: Any = shapes.subclass_of(sample)(sample)
        derived.extra = [sample]
        print(repr(derived), derived == sample, derived.extra, derived.__class__)


def main() -> None:
    check_points()
    check_members()
    check_stacks()
    check_builtin_bases()
    print(shapes.Point.live())


if __name__ == "__main__":
    main()
