"""`gc`. The collector is the runtime's, which calls no callbacks and keeps no statistics."""

from __future__ import annotations

from typing import Any

import _postc_gc
import _postc_objects as _native
from _postc.calls import index as _index
from _postc_gc import disable, enable, isenabled  # noqa: F401
from _postc_objects import is_finalized, is_tracked  # noqa: F401

garbage: list[Any] = []
callbacks: list[Any] = []
_GENERATIONS = range(3)


def collect(generation: int = 2) -> int:
    if _index(generation) not in _GENERATIONS:
        raise ValueError("invalid generation")
    return _postc_gc.collect()


def get_threshold() -> tuple[int, ...]:
    return tuple(map(_native.threshold, _GENERATIONS))


def set_threshold(threshold0: int, /, *others: int) -> None:
    for generation, threshold in zip(_GENERATIONS, (threshold0, *others)):
        _native.threshold(generation, threshold)


def get_debug() -> int:
    return 0


def get_objects(generation: int | None = None) -> list[Any]:
    if generation is not None and _index(generation) not in _GENERATIONS:
        raise ValueError("generation parameter must be 0, 1 or 2")
    return [
        it for each in _GENERATIONS if generation in (None, each) for it in _native.objects(each)
    ]


def get_referents(*objs: Any) -> list[Any]:
    return [it for each in objs for it in _native.referents(each)]


def get_referrers(*objs: Any) -> list[Any]:
    wanted = set(map(id, objs))
    found = [it for it in get_objects() if not wanted.isdisjoint(map(id, _native.referents(it)))]
    return [it for it in found if it is not objs]
