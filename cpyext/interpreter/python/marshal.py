"""`marshal`."""

from __future__ import annotations

import _imp
from typing import Any

version = 4
loads = _imp._unmarshal


def dumps(value: Any, version: int = version, /) -> bytes:
    return bytes(_imp._marshal(value))


def dump(value: Any, file: Any, version: int = version, /) -> Any:
    return file.write(dumps(value))


def load(file: Any, /) -> Any:
    """The value's end is found by trying: no shorter part of the file holds a whole one."""
    start, data = file.tell(), file.read()
    value, low, high = loads(data), 0, len(data)
    while high - low > 1:
        middle = (low + high) // 2
        try:
            loads(data[:middle])
            high = middle
        except (EOFError, ValueError):
            low = middle
    file.seek(start + high)
    return value
