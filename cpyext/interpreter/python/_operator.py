"""`_operator`. The rest of `operator` is CPython's own, in Python."""

from __future__ import annotations

from typing import Any

__all__: list[str] = []


def _compare_digest(a: Any, b: Any, /) -> bool:
    """Takes the same steps wherever they differ."""
    if isinstance(a, str) and isinstance(b, str):
        if not (a.isascii() and b.isascii()):
            raise TypeError("comparing strings with non-ASCII characters is not supported")
        a, b = a.encode(), b.encode()
    if isinstance(a, str) or isinstance(b, str):
        raise TypeError("a bytes-like object is required, not 'str'")
    a, b = memoryview(a).tobytes(), memoryview(b).tobytes()
    difference = len(a) ^ len(b)
    for left, right in zip(a if len(a) == len(b) else b, b):
        difference |= left ^ right
    return difference == 0
