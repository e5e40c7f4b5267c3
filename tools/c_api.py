"""Checks cpyext's headers against the stable ABI and the tests, and writes docs/c-api.md.

With --check it changes nothing, and fails if that page is out of date.
"""

import os
import re
import subprocess
import sys
import tempfile
import textwrap
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import abi3info

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = ROOT / "cpyext" / "include"
PAGE = ROOT / "docs" / "c-api.md"
COMPILER = [os.environ.get("CC", "cc"), "-w", f"-I{INCLUDE}"]
HEADERS = "".join(
    f"#include <{name}.h>\n" for name in ("Python", "datetime", "marshal", "structmember")
)
# The conditions of the stable ABI that hold on every target of postc.
FEATURES = {"HAVE_FORK", "PY_HAVE_THREAD_NATIVE_ID"}
OTHER_PLATFORMS = "They exist only on Windows or in a debug build of CPython"
NAME = r"\b_?Py\w+"


@dataclass
class Declared:
    functions: set[str]
    data: set[str]
    inlined: set[str]  # macros and inline functions

    def __contains__(self, name: str) -> bool:
        return name in self.functions or name in self.data or name in self.inlined


def run(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def read_headers(*flags: str) -> Declared:
    declared = Declared(set(), set(), set())
    for sized in ([], ["-DPY_SSIZE_T_CLEAN"]):
        text = run([*COMPILER, *flags, *sized, "-E", "-P", "-dD", "-xc", "-"], HEADERS)
        declared.inlined.update(re.findall(rf"^#define ({NAME})", text, re.MULTILINE))
        text = re.sub(r"^#.*", "", text, flags=re.MULTILINE)
        while "{" in text:
            text = re.sub(r"\{[^{}]*\}", ";", text)
        for statement in map(str.strip, text.split(";")):
            function = re.search(rf"({NAME})\(", statement)
            if statement.startswith("extern"):
                declared.data.update(re.findall(rf"({NAME})(?=[,)\[]|$)", statement))
            elif function and not statement.startswith("typedef"):
                is_inline = statement.startswith("static")
                (declared.inlined if is_inline else declared.functions).add(function[1])
    return declared


def used_by_tests() -> set[str]:
    """postc refuses to build a test that uses a name that cpyext does not define."""
    names: set[str] = set()
    with tempfile.TemporaryDirectory() as folder:
        for source in sorted(ROOT.glob("tests/programs/*/*.c")):
            run([*COMPILER, "-c", str(source), "-o", f"{folder}/test.o"])
            names.update(run(["nm", "-u", f"{folder}/test.o"]).split())
    return names


def stable_abi() -> dict[str, dict[str, bool]]:
    """Each kind's names, and whether they apply to postc's targets."""
    kinds = {"Functions": abi3info.FUNCTIONS.values(), "Data objects": abi3info.DATAS.values()}
    return {
        kind: {
            item.symbol.name: item.ifdef is None or item.ifdef.name in FEATURES
            for item in items
            if (item.added.major, item.added.minor) <= (3, 12)
        }
        for kind, items in kinds.items()
    }


def listing(names: Iterable[str]) -> str:
    return textwrap.fill(", ".join(f"`{name}`" for name in sorted(names)) + ".", 116)


def page(declared: Declared, abi: dict[str, dict[str, bool]], absent: dict[str, list[str]]) -> str:
    lines = [
        "# The C API",
        "",
        "What postc's `Python.h` has of Python 3.12's stable ABI, as `abi3info` lists it.",
        "Every function and data object that the headers declare is used by a test that",
        "compares the result with CPython's.",
        "[C extensions](cpyext.md) has the differences. `tools/c_api.py` writes this page.",
        "",
        "| | In the stable ABI | Provided | Absent | Provided beyond the stable ABI |",
        "|---|--:|--:|--:|--:|",
    ]
    beyond: set[str] = set()
    for (kind, names), own in zip(abi.items(), (declared.functions, declared.data), strict=True):
        provided = sum(name in declared for name in names)
        beyond |= own - names.keys()
        counts = (len(names), provided, len(names) - provided, len(own - names.keys()))
        lines.append(f"| {kind} | {' | '.join(map(str, counts))} |")
    lines += [
        "",
        "## Absent",
        "",
        "An extension that uses one of these stops the build, which names it.",
    ]
    for reason, names_lacking in absent.items():
        lines += ["", f"{reason}:", listing(names_lacking)]
    lines += ["", "## Beyond the stable ABI", "", "Macros and inline functions are not listed.", ""]
    return "\n".join([*lines, listing(beyond), ""])


def main() -> int:
    declared, limited, abi = read_headers(), read_headers("-DPy_LIMITED_API"), stable_abi()
    applies = {name: holds for names in abi.values() for name, holds in names.items()}
    reasons = tomllib.loads((ROOT / "cpyext" / "absent.toml").read_text())
    absent = {reason: table["names"].split() for reason, table in reasons.items()}
    absent[OTHER_PLATFORMS] = [name for name, holds in applies.items() if not holds]
    excused = {name for names in absent.values() for name in names}
    hidden = {name for name in applies.keys() - excused if name not in limited}
    faults = {
        "in the stable ABI, but neither in the limited API nor in cpyext/absent.toml": hidden,
        "in cpyext/absent.toml, but declared or not in the stable ABI": {
            name for name in excused if name in declared or name not in applies
        },
        "declared, but used by no test": (declared.functions | declared.data) - used_by_tests(),
    }
    problems = [f"{fault}: {' '.join(sorted(names))}" for fault, names in faults.items() if names]
    text = page(declared, abi, absent)
    if "--check" not in sys.argv[1:]:
        PAGE.write_text(text)
    elif PAGE.read_text() != text:
        problems.append("docs/c-api.md is out of date: run tools/c_api.py")
    print("\n".join(problems) or "the headers, the tests and the manual agree")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
