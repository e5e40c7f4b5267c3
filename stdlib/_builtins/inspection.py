"""Functions that ask one value about itself: len, hash, id and callable."""

from _intrinsics import (
    address,
    has_attribute,
    inline,
    is_class,
    is_fixed_tuple,
    is_reference,
    is_union,
    observe,
    same_type,
    static_error,
    type_name,
    visit,
)

from _builtins.checks import raise_value_error


@inline
def len[T](value: T, /) -> int:
    if not has_attribute(value, "__len__"):
        static_error("a value of type {} has no len()", value)
    elif is_class(value):
        length = value.__len__()
        if length < 0:
            raise_value_error("__len__() should return >= 0")
        return length
    else:
        return value.__len__()


@inline
def hash[T](value: T, /) -> int:
    if is_class(value):
        result = value.__hash__()
        return -2 if result == -1 else result
    else:
        return value.__hash__()


def id[T](value: T, /) -> int:
    if is_union(value) or same_type(value, object):
        return visit(value, int, _identity)
    else:
        return _identity(value)


def _identity[T](value: T) -> int:
    if has_attribute(value, "_python_identity"):
        return value._python_identity()
    elif is_fixed_tuple(value) or not is_reference(value):
        # An unboxed value has no address, and is the same object as any equal one.
        return hash(value)
    else:
        observe(value, "address")
        return address(value)


def callable[T](value: T, /) -> bool:
    return visit(value, bool, _has_call)


def _has_call[T](value: T) -> bool:
    if has_attribute(value, "_python_callable"):
        return value._python_callable()
    if has_attribute(value, "__call__"):
        return True
    return not is_class(value) and type_name(value) in ("function", "method", "type")
