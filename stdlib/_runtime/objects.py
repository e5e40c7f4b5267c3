"""Primitives on any instance. runtime/include/post_memory.h describes each."""

from _builtins.objects import PlainObject
from _intrinsics import primitive


@primitive("post_clone")
def clone(instance: PlainObject) -> PlainObject: ...
