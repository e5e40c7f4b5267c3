"""Shallow copies of anything, and deep copies of the built-in containers."""

from collections import deque

from _builtins.objects import PlainObject
from _intrinsics import (
    address,
    each,
    has_attribute,
    is_array,
    is_class,
    is_dynamic,
    is_fixed_tuple,
    is_reference,
    is_union,
    map_each,
    static_error,
    subclasses_with,
    unchecked_cast,
    visit,
)
from _runtime.objects import clone


def _cloned[T](instance: T) -> T:
    return unchecked_cast(clone(unchecked_cast(instance, PlainObject)), T)


def copy[T](x: T) -> T:
    for subclass in each(subclasses_with(x, "__copy__")):
        if isinstance(x, subclass):
            return x.__copy__()
    if is_union(T):
        return visit(x, T, copy)
    elif is_dynamic(T):
        static_error("cannot copy a value whose type is only known as {}", x)
    elif has_attribute(T, "__copy__"):
        return x.__copy__()
    elif isinstance(x, (list, dict, set, bytearray)):
        return x.copy()
    elif not is_reference(T) or is_fixed_tuple(T) or has_attribute(T, "__class_members__"):
        return x
    elif is_class(T):
        return _cloned(x)
    elif isinstance(x, (str, bytes, tuple, frozenset, range, complex)):
        return x
    else:
        static_error("copy.copy() does not support {}", x)


def deepcopy[T](x: T) -> T:
    return _deep(x, dict[int, PlainObject]())


def _deep[T](x: T, copies: dict[int, PlainObject]) -> T:
    """`copies` has the copy of each container met so far, by its address."""
    if is_union(T):
        return visit(x, T, _deep, copies)
    elif is_dynamic(T):
        static_error("cannot copy a value whose type is only known as {}", x)
    elif not is_reference(T) or has_attribute(T, "__class_members__"):
        return x
    elif is_class(T):
        static_error("copy.deepcopy() does not support classes such as {}; copy its fields", x)
    elif is_fixed_tuple(T):
        return map_each(_deep, x, copies)
    elif isinstance(x, (str, bytes, range, complex)):
        return x
    elif is_array(T):
        if address(x) not in copies:
            copies[address(x)] = unchecked_cast(x.__copy__(), PlainObject)
        return unchecked_cast(copies[address(x)], T)
    elif isinstance(x, (tuple, frozenset)):
        return T([_deep(item, copies) for item in x])
    elif isinstance(x, (list, deque, dict, set, bytearray)):
        if address(x) in copies:
            return unchecked_cast(copies[address(x)], T)
        made = x.copy()
        copies[address(x)] = unchecked_cast(made, PlainObject)
        if isinstance(x, dict):
            made.clear()
            for key, value in x.items():
                made[_deep(key, copies)] = _deep(value, copies)
        elif isinstance(x, set):
            made.update([_deep(item, copies) for item in x])
        elif isinstance(x, (list, deque)):
            for index, item in enumerate(x):
                made[index] = _deep(item, copies)
        return made
    else:
        static_error("copy.deepcopy() does not support {}", x)
