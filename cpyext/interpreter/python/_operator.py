"""`_operator`. The getters, which are classes, and the rest of `operator` are CPython's own."""

from __future__ import annotations

from typing import Any

from _postc_operator import *  # noqa: F403

del attrgetter, itemgetter  # type: ignore[name-defined]  # noqa: F821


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
