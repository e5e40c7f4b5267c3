"""Primitives on any instance. runtime/include/post_memory.h describes each."""

from _builtins.objects import PlainObject
from _intrinsics import Word, primitive


@primitive("post_clone")
def clone(instance: PlainObject) -> PlainObject: ...


@primitive("post_defer_collection")
def defer_collection(change: Word) -> None: ...
