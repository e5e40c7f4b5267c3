"""`gc`. The collector has generations and limits of its own."""

from __future__ import annotations

from typing import Any

from _postc_gc import collect, disable, enable, isenabled  # noqa: F401

garbage: list[Any] = []
callbacks: list[Any] = []
_THRESHOLDS = [700, 10, 10]


def get_threshold() -> tuple[int, ...]:
    return tuple(_THRESHOLDS)


def set_threshold(*thresholds: int) -> None:
    _THRESHOLDS[: len(thresholds)] = thresholds


def get_debug() -> int:
    return 0
