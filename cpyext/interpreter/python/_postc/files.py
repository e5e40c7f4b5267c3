"""The embedded files as a read-only folder, for the packages that open their data by its path."""

from __future__ import annotations

import _imp

from _postc.boot import ROOT

_PREFIX = ROOT.encode()
_SIZES: dict[str, int] = {}


def place_of(path: bytes) -> str | None:
    """The path within that folder, or None if it is not there."""
    if not (path + b"/").startswith(_PREFIX + b"/"):
        return None
    parts: list[str] = []
    for part in path[len(_PREFIX) :].decode("utf-8", "replace").split("/"):
        if part == "..":
            del parts[-1:]
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)


def size_of(place: str) -> int | None:
    """None unless it is a file."""
    if not _SIZES:
        _SIZES.update(_imp._embedded_sizes())
    return _SIZES.get(place)


def names_in(place: str) -> list[str]:
    """Empty unless it is a folder."""
    size_of(place)
    start = place + "/" if place else ""
    return [*{path[len(start) :].partition("/")[0]: 0 for path in _SIZES if path.startswith(start)}]


def contents(place: str) -> bytes | None:
    """None for a module too, whose source is not there."""
    return None if place.endswith(".py") else _imp._read_embedded(place)
