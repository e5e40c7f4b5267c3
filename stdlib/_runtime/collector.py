"""Primitives of the collector. runtime/include/post_collector.h describes each."""

from __future__ import annotations

from typing import Protocol

from _builtins.objects import PlainObject
from _intrinsics import Word, primitive


class Waiting(Protocol):
    """An object with `__del__`, or a weak reference with `_notify`."""


@primitive("post_gc_any_waiting", uses="collector")
def any_waiting() -> bool: ...


@primitive("post_gc_mark_waiting", uses="collector")
def mark_waiting() -> Word: ...


@primitive("post_gc_next_waiting", uses="collector")
def next_waiting(mark: Word) -> Waiting | None: ...


@primitive("post_gc_collect", uses="collector")
def collect_once(generation: Word) -> Word: ...


@primitive("post_gc_set_enabled", uses="collector")
def set_enabled(is_enabled: bool) -> bool: ...


@primitive("post_gc_is_enabled", uses="collector")
def is_enabled() -> bool: ...


@primitive("post_gc_threshold", uses="collector")
def threshold(generation: Word) -> int: ...


@primitive("post_gc_set_threshold", uses="collector")
def change_threshold(generation: Word, threshold: Word) -> None: ...


@primitive("post_gc_attach", uses="collector")
def attach(weak: PlainObject, target: PlainObject) -> bool: ...


@primitive("post_gc_target", uses="collector")
def target_of(weak: PlainObject) -> object: ...


@primitive("post_gc_weak_at", uses="collector")
def weak_at(target: PlainObject, index: Word) -> object: ...
