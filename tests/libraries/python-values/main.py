import asyncio
import contextlib
import dataclasses
import inspect
import pickle
from fractions import Fraction

import lib


def show(function, *args, **names):
    try:
        print(repr(function(*args, **names)))
    except Exception as error:
        print(type(error).__name__, error, error.args)


def shape(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


print(lib.__doc__, lib.LIMIT, lib.NAMES, inspect.getdoc(lib.scale), shape(lib.scale))
show(lib.scale, -1.0)
show(lib.scale, 1.5, -1.0, offset=-1)
show(lib.times, 1.5, note="abc", by=Fraction(1, 2))
show(lib.scale, 1.0, 2.0, 3)
show(lib.scale, x=1.0)
show(lib.scale, 1.0, 2.0, by=3.0)
show(lib.scale, 1.0, qqqqqqqq=3.0)
show(lib.floor_divide, 1, 2, 3)
show(lib.floor_divide, -7, b=2)
show(lib.floor_divide, 1, 0)
show(lib.floor_divide)
for arguments in [(1.5, 2, -1.0), (1.5, -1), (1.5, True, 2), (-1.0, 2**63 - 1, 0.0), (1.5,)]:
    show(lib.blend, *arguments)
show(lib.blend, 1.5, b=2.0, steps=3)
show(lib.larger, -1, -(2**63))
show(lib.three)
show(lib.three, 1, 2, 3, d=True)
show(lib.three, 1, 2, 3, e=1 + 2j, d=True)
for value in (True, 1, 1.0, "1", None):
    show(lib.describe, value)
show(lib.join, ["é", "\ud800", ""], b"\0\xff")
show(lib.tally, iter("abca"), {"a": 0.25})
show(lib.mean, (1.0, 2.5))
show(lib.mean, range(4))

numbers = [5]
print(lib.extend(numbers, numbers) is numbers, numbers)
mixed = [3.0, 2, float("nan")]
lib.first_squared(mixed)
print(mixed)
inner = [0]
table, seen, data = {"a": inner}, {9}, bytearray(b"ab")
show(lib.mark, table, seen, data)
print(table, sorted(seen), data, table["new"] is inner)

points = [lib.Point(3.0), lib.Labelled(1.0, label="one"), lib.Point(y=2.0, x=2.0)]
first = points[0]
summary = lib.arrange(points)
print(points, summary, summary.largest is first, first, lib.arrange([]))
first.shift(1.0)
print(first.length, first + lib.Point.origin(), first == lib.Point(4.0, 1.5), lib.Point.__doc__)
print(
    dataclasses.asdict(points[0]),
    dataclasses.replace(first, y=0.0),
    isinstance(points[0], lib.Point),
)
print(pickle.loads(pickle.dumps(points)) == points, pickle.loads(pickle.dumps(lib.scale))(2.0))
tree = lib.Tree(1)
print(lib.grow(tree, 2), lib.grow(tree, 1), tree)
print(lib.bump(lib.Version(1, 2)) > lib.Version(1, 9), len({lib.Version(1, 2), lib.Version(1, 2)}))
show(lib.Version, -1, 0)
show(setattr, lib.Version(1, 2), "major", 2)
show(lib.paint, lib.Colour.RED, lib.Mode.READ)
print(lib.Colour("g").other() is lib.Colour.RED)

for code in (1, 2):
    try:
        lib.refuse(code)
    except lib.Refused as error:
        print(repr(error), error.code, isinstance(error, ValueError), repr(error.__cause__))
print(lib.remember("a"), lib.remember("b"), lib.remember("c"))
show(lib.attribute, 2 + 3j, lambda *args: args)
show(lib.attribute, 1, lambda *args: 1 / 0)
try:
    lib.forever(0)
except RecursionError:
    print("too deep")
lib.shout("between")
print("after")


def opening():
    return (yield "start")


async def numbers():
    yield 1
    yield 2


async def failing():
    raise ExceptionGroup("failing", [KeyError(1), KeyError(2), OSError(3)])


async def waits():
    print([n async for n in lib.doubles(numbers(), contextlib.nullcontext(asyncio.sleep))])
    print(await lib.added(asyncio.sleep(0.001, 1), 2))
    try:
        await lib.added(failing(), 0)
    except ExceptionGroup as group:
        print(repr(group))


totals = lib.totals(opening())
print(next(totals), totals.send(1), totals.send(2))
show(totals.send, 9)
totals = lib.totals([1])
next(totals)
show(totals.throw, KeyError)
print(next(lib.totals("dropped")))
asyncio.run(waits())
