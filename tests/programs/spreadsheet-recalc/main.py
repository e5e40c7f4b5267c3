"""A spreadsheet with reverse Polish formulas and incremental recalculation."""

import collections
import math
import string
from typing import Callable, Deque, Dict, FrozenSet, List, Mapping, Optional, Set, Union


class CellError:
    def __init__(self, code: str) -> None:
        self.code = code

    def __repr__(self) -> str:
        return "#" + self.code + "!"


Value = Union[float, str, CellError, None]
CYCLE = CellError("CYCLE")


def average(numbers: List[float]) -> float:
    return math.fsum(numbers) / len(numbers)


AGGREGATES: Mapping[str, Callable[[List[float]], float]] = {
    "SUM": math.fsum, "MAX": max, "MIN": min, "AVG": average, "PRODUCT": math.prod,
}


def expand(token: str) -> List[str]:
    """Return the cells that a reference or a range names."""
    if not (token[0] in string.ascii_uppercase and token[-1].isdigit()):
        return []
    first, _, last = token.partition(":")
    last = last or first
    return [
        chr(column) + str(row)
        for row in range(int(first[1:]), int(last[1:]) + 1)
        for column in range(ord(first[0]), ord(last[0]) + 1)
    ]


class Sheet:
    def __init__(self) -> None:
        self.source: Dict[str, str] = {}
        self.values: Dict[str, Value] = {}
        self.needs: Dict[str, FrozenSet[str]] = collections.defaultdict(frozenset)
        self.feeds: Dict[str, Set[str]] = collections.defaultdict(set)

    def set(self, cell: str, text: str) -> List[str]:
        for old in self.needs[cell]:
            self.feeds[old].discard(cell)
        tokens = text[1:].split() if text.startswith("=") else []
        self.source[cell] = text
        self.needs[cell] = frozenset(ref for token in tokens for ref in expand(token))
        for new in self.needs[cell]:
            self.feeds[new].add(cell)
        return self._recalculate(cell)

    def _recalculate(self, changed: str) -> List[str]:
        dirty, frontier = {changed}, [changed]
        for cell in frontier:
            frontier.extend(self.feeds[cell].difference(dirty))
            dirty.update(self.feeds[cell])
        waiting = {cell: len(self.needs[cell] & dirty) for cell in sorted(dirty)}
        ready: Deque[str] = collections.deque(c for c, n in waiting.items() if not n)
        done = []
        while ready:
            done.append(cell := ready.popleft())
            self.values[cell] = self._compute(self.source[cell])
            for reader in sorted(self.feeds[cell]):
                waiting[reader] -= 1
                if waiting[reader] == 0:
                    ready.append(reader)
        self.values.update((cell, CYCLE) for cell in sorted(dirty.difference(done)))
        return done

    def _compute(self, text: str) -> Value:
        if not text.startswith("="):
            try:
                return float(text)
            except ValueError:
                return text or None
        stack: List[float] = []
        try:
            for token in text[1:].split():
                if refs := expand(token):
                    for value in map(self.values.get, refs):
                        if isinstance(value, CellError):
                            return value
                        if value is not None:
                            stack.append(float(value))
                elif token in AGGREGATES:
                    stack[:] = [AGGREGATES[token](stack)]
                elif token in ("-", "*", "/", "%"):
                    b, a = stack.pop(), stack.pop()
                    stack.append(a - b if token == "-" else a * b if token == "*" else
                                 a / b if token == "/" else a % b)
                else:
                    stack.append(float(token))
            (result,) = stack
            return result
        except ZeroDivisionError:
            return CellError("DIV/0")
        except (IndexError, ValueError) as error:
            return CellError("VALUE" if isinstance(error, ValueError) else "N/A")

    def render(self, area: str, columns: int, places: Optional[int] = None) -> None:
        for i, cell in enumerate(expand(area), 1):
            value = self.values.get(cell)
            if isinstance(value, float):
                text = f"{value:>12,.{places}f}" if places is not None else f"{value:12.6g}"
            elif isinstance(value, str):
                text = f" {value:<11.11}"
            else:
                text = f"{'' if value is None else repr(value):^12}"
            print(text, end="|\n" if i % columns == 0 else "|")


def main() -> None:
    sheet = Sheet()
    grid = [
        ["Item", "Quantity", "Price", "Cost"],
        ["Crème fraîche", "1_200", "2.675", "=B2 C2 *"],
        ["Flour", "35", ".8", "=B3 C3 *"],
        ["Refund", "-7", "1.25e1", "=B4 C4 *"],
        ["Total", "=B2:B4 SUM", "=D5 B5 /", "=D2:D4 SUM"],
        ["Checks", "=B4 3 %", "=C2:C4 AVG", "=D2:D5 MIN"],
    ]
    for row, texts in enumerate(grid, 1):
        for letter, text in zip(string.ascii_uppercase, texts):
            sheet.set(f"{letter}{row}", text)
    sheet.render("A1:D6", 4, places=2)
    edits = [("B3", "-1193"), ("C2", "=D5"), ("C2", "n/a"), ("C2", ""), ("C2", "=B4 B4 PRODUCT")]
    for cell, text in edits:
        print(f"{cell} := {text!r} recomputes", " ".join(sheet.set(cell, text)) or "nothing")
        sheet.render("A5:D6", columns=4)
    print({cell: sheet.values[cell] for cell in expand("A2:D2") + ["C5"]})


if __name__ == "__main__":
    main()
