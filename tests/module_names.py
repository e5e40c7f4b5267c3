"""Holds module_names.txt to the public names that CPython's modules have and postc's lack.

Usage: python module_names.py POSTC, under the oracle interpreter. POSTC_BLESS=1 writes the list.
"""

import difflib
import importlib
import os
import re
import subprocess
import sys
import tempfile
import textwrap
import types
from pathlib import Path

STDLIB = Path(__file__).parent.parent / "stdlib"
LIST = Path(__file__).with_suffix(".txt")
FROM_HEADERS = ["errno", "fcntl", "mmap", "os", "select", "signal", "socket", "termios", "time"]


def modules():
    """Each of CPython's that stdlib/ has, with its source. builtin_names.py sees to `builtins`."""
    for path in STDLIB.rglob("*.py"):
        parts = [
            part for part in path.relative_to(STDLIB).with_suffix("").parts if part != "__init__"
        ]
        is_public = not any(part.startswith("_") for part in parts) and parts != ["builtins"]
        if is_public and parts[0] in sys.stdlib_module_names:
            yield ".".join(parts), path.read_text(encoding="utf-8")


def is_own(module, name):
    """Not if it is only imported there, or is a number from the headers that CPython was built with."""
    value = getattr(module, name)
    if module.__name__ in FROM_HEADERS and isinstance(value, int):
        return False
    home = getattr(value, "__module__", None) if callable(value) else None
    is_imported = home is not None and home.lstrip("_") not in (module.__name__, "builtins")
    return hasattr(module, "__all__") or not (is_imported or isinstance(value, types.ModuleType))


def public(module):
    names = getattr(module, "__all__", None) or dir(module)
    return sorted({name for name in names if not name.startswith("_") and is_own(module, name)})


def lacking(postc, module, source):
    names = public(importlib.import_module(module))
    with tempfile.TemporaryDirectory() as folder:
        imports = [f"from {module} import {name} as name{n}\n" for n, name in enumerate(names)]
        Path(folder, "uses.py").write_text("".join(imports), encoding="utf-8")
        command = [postc, "check", "--output-format", "concise", "uses.py"]
        checked = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    lines = re.findall(r"^uses\.py:(\d+):", checked.stdout, re.MULTILINE)
    if checked.returncode != (1 if lines else 0):
        sys.exit(f"postc check failed for {module}:\n{checked.stdout}{checked.stderr}")
    # These can be imported, and are refused where they are used.
    refused = re.findall(r'^(\w+) = __intrinsic__\("unsupported"\)', source, re.MULTILINE)
    return sorted({names[int(line) - 1] for line in lines} | set(refused) & set(names))


def main():
    postc, text = Path(sys.argv[1]).resolve(), ""
    for module, source in sorted(modules()):
        line = " ".join([f"{module}:", *lacking(postc, module, source)])
        text += textwrap.fill(line, 100, subsequent_indent="    ") + "\n"
    if os.environ.get("POSTC_BLESS"):
        LIST.write_text(text, encoding="utf-8")
    listed = LIST.read_text(encoding="utf-8")
    if listed != text:
        print("\n".join(difflib.unified_diff(listed.splitlines(), text.splitlines(), lineterm="")))
        sys.exit(f"{LIST.name} is out of date; to write it, run this test with POSTC_BLESS=1")


if __name__ == "__main__":
    main()
