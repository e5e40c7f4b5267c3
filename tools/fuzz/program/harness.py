"""Runs cases on inputs made from a seed, which comes when the program runs and cannot be folded."""

import gc
import sys
from collections import deque
from collections.abc import Callable

import numpy as np
from widths import Element, Narrow, Other, Single
from world import (
    LOG,
    SHARED,
    Box,
    Cell,
    Color,
    Hole,
    Node,
    Result,
    Shape,
    Square,
    Tile,
    Value,
    Vec,
    World,
)

type Case = Callable[[World, int, int, int, float, str, list[int], list[int]], Result]

LARGEST = 2**63 - 1
EDGES = [LARGEST, -LARGEST - 1, LARGEST - 5, 4 - LARGEST, 2**62, -(2**62), 2**53 + 1, 3037000499]
EDGES += [2**32, 2**31, -(2**31), 2**31 - 1, 65535, -32768, 255, -128, 127, 64, 63, LARGEST // 7]
EDGES += [2**61, -(2**61) - 1, 2**63, 2**64 - 1, -(2**64), 10**30, 0x6B1D5EED9E370001]
ODD_FLOATS = [0.0, -0.0, 1e308, 5e-324, float("inf"), -float("inf"), float("nan"), 2.0**63, 0.1]
TEXTS = ["", "a", "abc", "a,b,,c", " 12 ", "-7", "Hello World", "é€😀x", "It's", "abcabcabc", "3.5"]

SIGNAL = [(at * 37 % 23 - 9) / 7 for at in range(40)]
WEIGHTS = (np.arange(324) * 37 % 101 - 50.5).reshape(18, 18) / 307


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed * 7919 % 2147483646 + 1
        # Most runs keep to small numbers, so that they get to the end of the case.
        self.edge_odds = [0, 0, 0, 2, 6][self.below(5)]

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit

    def integer(self) -> int:
        return EDGES[self.below(len(EDGES))] if self.below(12) < self.edge_odds else self.small()

    def word(self) -> int:
        return max(-LARGEST - 1, min(self.integer(), LARGEST))

    def small(self) -> int:
        return self.below(14) - 3

    def real(self) -> float:
        if self.below(12) < self.edge_odds:
            return ODD_FLOATS[self.below(len(ODD_FLOATS))]
        return (self.below(200) - 70) / 12

    def text(self) -> str:
        """On the heap, so that a missing count shows."""
        return "".join([TEXTS[self.below(len(TEXTS))], "xyz"[: self.below(3)]])

    def integers(self) -> list[int]:
        size = self.below(3) if self.below(16) == 0 else 6 + self.below(6)
        return [self.integer() for _ in range(size)]

    def cell(self) -> Cell:
        return Cell(self.integer(), self.small())

    def shape(self) -> Shape:
        size = self.small()
        shapes = [Shape(size), Square(size), Tile(size, self.text()), Hole(size)]
        return shapes[self.below(4)]

    def value(self) -> Value:
        values: list[Value] = [self.small(), self.real(), self.text(), None, [1, 2], self.cell()]
        return values[self.below(6)]


def make_world(dice: Dice, xs: list[int]) -> World:
    """Some of its parts are the same object."""
    cell, size = dice.cell(), [5, 9, 17, 70][dice.below(4)]
    box = Box(dice.text(), xs if dice.below(3) == 0 else dice.integers(), dice.cell())
    box.spare = [None, cell, dice.cell()][dice.below(3)]
    reals = np.array([dice.real() for _ in range(size)])
    bits = np.array([dice.word(), dice.below(2**31) * 4294967291, dice.word()])
    return World(
        k=dice.integer(),
        y=dice.real(),
        text=dice.text(),
        data=dice.text().encode(),
        buffer=bytearray(b"\x00\x7f\xffbuffer"),
        floats=[dice.real() for _ in range(10)],
        words=[dice.text() for _ in range(5)],
        rows=[xs if dice.below(2) == 0 else dice.integers(), dice.integers(), dice.integers()],
        table={dice.small(): dice.integer() for _ in range(8)},
        groups={"a": xs, "abc": [dice.small()]},
        members={dice.small() for _ in range(5)},
        queue=deque([dice.small(), 4, 5]),
        pair=(dice.integer(), dice.text()),
        maybe=None if dice.below(3) == 0 else dice.small(),
        value=dice.value(),
        color=Color(dice.below(3)),
        vec=Vec(dice.small(), dice.small() / 4),
        cell=cell if dice.below(2) == 0 else dice.cell(),
        cells=[dice.cell(), cell, dice.cell(), dice.cell(), dice.cell()],
        box=box,
        shape=dice.shape(),
        shapes=[dice.shape(), dice.shape(), dice.shape()],
        chain=Node(dice.small(), Node(1, Node(dice.integer(), None))) if dice.below(5) else None,
        narrow=bits.astype(Narrow)[0],
        narrow2=bits.astype(Narrow)[1],
        other=bits.astype(Other)[1 + dice.below(2)],
        single=Single(dice.real()),
        line=reals if dice.below(3) else reals[::-1],
        grid=np.arange(49.0).reshape(7, 7) if dice.below(2) else np.arange(49.0).reshape(7, 7).T,
        signal=SIGNAL.copy(),
        matrix=WEIGHTS.copy() if dice.below(2) else WEIGHTS.copy().T,
        counts=np.arange(size) * 37 % 23 - dice.below(9),
        samples=(np.arange(size) * 89 + dice.small()).astype(Element),
    )


def show(w: World) -> str:
    return (
        f"{w.k} {w.y} {w.text!r} {w.data!r} {w.buffer} {w.floats} {w.words} {w.rows} {w.table} "
        f"{w.groups} {sorted(w.members)} {w.queue} {w.pair} {w.maybe} {w.value!r} {w.color} "
        f"{w.vec} {w.cell} {w.cells} {w.box} {w.shape} {w.shapes} {w.chain} {w.narrow} {w.other} "
        f"{float(w.single)} {w.line.tolist()} {w.grid.tolist()} {w.counts.tolist()} "
        f"{w.samples.tolist()} {sum(w.signal)} {w.signal[::7]} {float((w.matrix * WEIGHTS).sum())}"
    )


def run(case: Case, seed: int) -> str:
    """All that the case did, on one line."""
    dice = Dice(seed)
    xs = dice.integers()
    ys = xs if dice.below(4) == 0 else dice.integers()
    n = [len(xs), len(xs), len(xs) - 1, len(xs) + 1, 6, 3, dice.small()][dice.below(7)]
    w = make_world(dice, xs)
    LOG.clear()
    SHARED[:] = [1, 2, 3, 5, 8, 13]
    try:
        outcome = repr(case(w, dice.integer(), dice.integer(), n, dice.real(), dice.text(), xs, ys))
    except OverflowError:
        outcome = "raised OverflowError"
    except Exception as error:
        causes = f"{type(error.__cause__).__name__} {type(error.__context__).__name__}"
        outcome = f"raised {type(error).__name__} {str(error)!r} {causes}"
    return f"{outcome} | {' '.join(LOG)} | {xs} {ys} {SHARED} {show(w)}"


def serve(cases: list[Case]) -> None:
    """Each line of input is a case's place in the list, and a seed."""
    for line in sys.stdin:
        place, seed = line.split()
        print(run(cases[int(place)], int(seed)), flush=True)
    gc.collect()  # or dead cycles would count as a leak
