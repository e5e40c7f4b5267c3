"""Objects of the library that stand for others, and what they say of themselves."""

import io
import os
import sys
from pathlib import Path
from typing import TextIO

counts = {"a": 1}
view = counts.keys().mapping
counts["b"] = 2
print(view, repr(view), len(view), view["b"], view.get("c"), view == counts, list(view.items()))

parents = Path("a/b/c").parents
print(type(parents).__name__, len(parents), [path.name for path in parents], parents[-2].name)
print([path.name for path in parents[1:]], Path("a") in parents, parents.index(Path("a")))


def name_of(file: TextIO) -> str:
    try:
        return file.name
    except AttributeError:
        return "none"


print(name_of(io.StringIO()), name_of(sys.stdout), sys.stdout.encoding.lower())
for buffering in (0, -1):
    with open(__file__, "rb", buffering) as source:
        print(type(source).__name__, repr(source).split("name=")[0])
print(type(sys.stdin).__name__, os.path.isabs(__file__))
print(SystemExit(3).code, SystemExit("text").code, SystemExit().code)

# Each of these is made in one step, which decides what a loop meets after a key is replaced.
for table in (
    {"a": 1, "b": 2, "c": 3, "d": 4, "e": 5, "f": 6, 7: 7},
    {"a": 1, "b": 2, "c": 3, 4: 4, "e": 5, "f": 6, "g": 7, "h": 8, "i": 9},
):
    try:
        for key in table:
            table[key] = table.pop(key) + 10
    except RuntimeError as error:
        print(error)
    print(table)
