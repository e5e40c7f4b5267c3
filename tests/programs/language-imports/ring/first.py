# ruff: noqa: E402
from . import NAMES

BASE = [10]
NAMES.append("first")

from . import second

LIMIT = second.DOUBLE[0] + 1


def ping(n: int) -> list[str]:
    return ["ping"] + (second.pong(n - 1) if n else [])
