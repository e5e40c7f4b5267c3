# ruff: noqa: E402
NAMES = ["ring"]
print("ring starts")

from . import first

NAMES.append(f"done {first.LIMIT}")
