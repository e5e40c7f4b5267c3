"""What CPython's own modules take from `_io`. importlib imports it, but seldom uses it."""

from __future__ import annotations

from typing import Any


def __getattr__(name: str) -> Any:
    import io

    if name.startswith("__") or not hasattr(io, name.lstrip("_")):
        raise AttributeError(f"module '_io' has no attribute '{name}'")
    return getattr(io, name.lstrip("_"))
