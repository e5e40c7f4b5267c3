"""Circular and optional imports, and branches that depend on the platform."""
# ruff: noqa: E401, E402, F401, F821

import os
import sys
from sys import version_info
from typing import TYPE_CHECKING

import ring
from ring.compat import OLD, shout

try:
    import no_such_module as fast
except ImportError:
    fast = None

try:
    from no_such_package.speedups import total
except ImportError:

    def total(values: list[int]) -> int:
        return sum(values)

    HAS_SPEEDUPS = False
else:
    HAS_SPEEDUPS = True

try:
    import math, absent.inner
except (ValueError, ModuleNotFoundError) as error:
    print(error, math.floor(2.5))
finally:
    print("tried")

try:
    from functools import reduce
except ImportError:
    from old_functools import reduce

try:
    from .ring import first
except ImportError:
    from ring import first

try:
    span = xrange
except NameError:
    span = range

if sys.platform.startswith("java") or os.name == "riscos":
    import jarray

    def line() -> str:
        return eval("jarray.line")
elif version_info[:2] < (3, 8):
    raise SystemExit("too old")
else:

    class Line:
        text = "modern"

    def line() -> str:
        return Line.text


if TYPE_CHECKING:
    from collections.abc import Sequence

    Row = Sequence[int]
    MODE = "checking"
else:
    MODE = "running"


class Console:
    if sys.version_info.major >= 3 and sys.platform not in ("os2", "beos"):

        def name(self) -> str:
            return "new"
    else:

        def name(self) -> str:
            return unicode("old")


def on_java() -> None:
    jarray.zeros(3)


def add(a: int, b: int) -> int:
    return a + b


def width(row: "Row") -> int:
    if fast is not None:
        return fast.width(row)
    if HAS_SPEEDUPS or OLD:
        return speedy(row)
    return len(row)


def plot() -> str:
    try:
        import no_such_plotter
    except ImportError as error:
        raise RuntimeError(f"install {error.name}") from error
    return no_such_plotter.draw()


print(ring.NAMES, first.ping(3), shout("hi"), total([1, 2]), reduce(add, span(4)))
print(line(), MODE, Console().name(), width([1, 2, 3]))
for attempt in (on_java, plot):
    try:
        attempt()
    except (NameError, RuntimeError) as error:
        print(type(error).__name__, error)
