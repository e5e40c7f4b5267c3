"""Reads the rules in `grammar/`.

`[KIND FEATURE]` opens a section. A rule is a weight and its text, whose further lines are indented
by two. A weight of `*N` makes each word of the line a rule. A line that starts with `^` goes to the
top level of the module, where only `w` and the names given to a hole are in scope. In backticks:

    v:KIND      A fresh name, which the rest of the rule calls `v`
    KIND v w    A hole for that kind, with these names in scope too
    &KIND       A hole for a variable or a leaf, and so not for a temporary
    block       Statements; so are `loop`, a function's `body`, a kernel's `steps`, a
                generator's `turns` and a coroutine's `waits`
    @KIND       A variable in scope
    =KIND       One that may be assigned
    ?PLACE      Nothing, but the rule applies only in that kind of block, or in the `case` itself
    (a b c)     One of these words
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

BLOCKS = ("block", "loop", "body", "steps", "turns", "waits")


@dataclass(frozen=True)
class Rule:
    feature: str
    weight: int
    # Text and what was in backticks, by turns.
    pieces: tuple[str, ...]
    top_level_pieces: tuple[str, ...]
    names: dict[str, str]
    # The kinds of its holes, and what must be in scope.
    holes: frozenset[str]
    needs: frozenset[str]

    @property
    def has_own_scope(self) -> bool:
        """Whether it has a comprehension or a function."""
        return bool(re.search(r"\S for |def |lambda", "`".join(self.pieces)))


def make_rule(feature: str, weight: int, lines: list[str]) -> Rule:
    pieces = "\n".join(line for line in lines if not line.startswith("^")).split("`")
    top_level = "\n".join(line[2:] for line in lines if line.startswith("^")).split("`")
    marks = pieces[1::2] + top_level[1::2]
    names = dict(mark.split(":") for mark in marks if re.fullmatch(r"\w+:\w+", mark))
    holes = {mark.split()[0] for mark in marks if re.fullmatch(r"[\w ]+", mark)} - names.keys()
    needs = {mark for mark in marks if mark[0] in "@=?"}
    return Rule(
        feature, weight, tuple(pieces), tuple(top_level), names, frozenset(holes), frozenset(needs)
    )


@cache
def rules() -> dict[str, list[Rule]]:
    """By kind."""
    found: dict[str, list[Rule]] = defaultdict(list)
    for path in sorted((Path(__file__).parent / "grammar").glob("*.txt")):
        for entry in re.split(r"\n+(?=\S)", path.read_text(encoding="utf-8").strip()):
            if entry.startswith("#"):
                continue
            if entry.startswith("["):
                kind, feature = entry[1:-1].split()
                continue
            weight, text = entry.split(" ", 1)
            texts = text.split() if weight.startswith("*") else [text]
            for each in texts:
                found[kind].append(make_rule(feature, int(weight.lstrip("*")), each.split("\n  ")))
    return dict(found)
