"""Checks docs/builtins.md against the public names that CPython has and `postc check` refuses.

Usage: python builtin_names.py POSTC, under the oracle interpreter.
"""

import builtins
import re
import subprocess
import sys
import tempfile
from pathlib import Path

MANUAL = Path(__file__).parent.parent / "docs" / "builtins.md"

# An expression of each type, under the name that the manual uses for it.
SAMPLES = {
    "bool": "True",
    "bytearray": "bytearray(1)",
    "bytes": "b'a'",
    "complex": "1j",
    "dict": "{1: 2}",
    "dict_items": "{1: 2}.items()",
    "dict_keys": "{1: 2}.keys()",
    "dict_values": "{1: 2}.values()",
    "float": "1.5",
    "frozenset": "frozenset([1])",
    "generator": "(n for n in [1])",
    "int": "1",
    "list": "[1]",
    "memoryview": "memoryview(b'a')",
    "range": "range(1)",
    "set": "{1}",
    "str": "'a'",
    "tuple": "tuple([1])",
    "fixed tuple": "(1, 'a')",
    "TextIO": f"open({str(MANUAL)!r})",
    "BinaryIO": f"open({str(MANUAL)!r}, 'rb')",
    "UnicodeDecodeError": "UnicodeDecodeError('a', b'a', 0, 1, 'a')",
    "UnicodeEncodeError": "UnicodeEncodeError('a', 'a', 0, 1, 'a')",
    "UnicodeTranslateError": "UnicodeTranslateError('a', 0, 1, 'a')",
}


def public(value):
    return {name for name in dir(value) if not name.startswith("_")}


def probes():
    """Each public name, with an expression that uses it."""
    found = {name: name for name in public(builtins)}
    for kind, sample in SAMPLES.items():
        found |= {f"{kind}.{name}": f"({sample}).{name}" for name in public(eval(sample))}
    for kind, error in vars(builtins).items():
        is_exception = isinstance(error, type) and issubclass(error, BaseException)
        if is_exception and kind == error.__name__ and kind not in SAMPLES and "Group" not in kind:
            own = public(error) - public(error.__base__)
            found |= {f"{kind}.{name}": f"{kind}().{name}" for name in own}
    return found


def refused(postc, expressions):
    """The names whose expressions `postc check` finds an error in."""
    names = list(expressions)
    # A function each, so that one error cannot hide another.
    functions = [
        f"def use{n}() -> None:\n    {expressions[name]}\n" for n, name in enumerate(names)
    ]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "uses.py").write_text("".join(functions), encoding="utf-8")
        command = [postc, "check", "--output-format", "concise", "uses.py"]
        checked = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if checked.returncode not in (0, 1):
        sys.exit(f"postc check failed:\n{checked.stderr}")
    lines = re.findall(r"^uses\.py:(\d+):", checked.stdout, re.MULTILINE)
    return {names[(int(line) - 1) // 2] for line in lines}


def documented():
    """The names in the first column of the table of missing names."""
    section = MANUAL.read_text(encoding="utf-8").split("## Missing names")[1].split("\n## ")[0]
    cells = [row.split("|")[1] for row in section.splitlines() if row.startswith("|")]
    return set(re.findall(r"`([^`]+)`", " ".join(cells)))


def main():
    missing, listed = refused(Path(sys.argv[1]).resolve(), probes()), documented()
    for name in sorted(missing - listed):
        print(f"postc lacks {name}, and {MANUAL.name} does not say so")
    for name in sorted(listed - missing):
        print(f"{MANUAL.name} lists {name} as missing, but it is not")
    return int(missing != listed)


if __name__ == "__main__":
    sys.exit(main())
