"""Dataclasses. The compiler generates `__init__`; the other methods are mixins."""

from collections import deque
from typing import NoReturn

from _builtins.objects import PlainObject
from _builtins.support import FrozenInstanceError as FrozenInstanceError
from _intrinsics import (
    Auto,
    address,
    is_reference,
    each,
    element_type,
    field_names,
    field_values,
    has_attribute,
    has_subclasses,
    is_array,
    is_class,
    is_dataclass,
    is_dynamic,
    is_fixed_tuple,
    is_named_tuple,
    is_union,
    map_each,
    may_hold_dataclass,
    subclasses,
    type_of,
    visit,
    fits,
    is_enum,
    same_type,
    set_fields,
    unchecked_cast,
)
from _runtime.objects import clone

dataclass = __intrinsic__("dataclass")
field = __intrinsic__("field")
replace = __intrinsic__("replace")
KW_ONLY = __intrinsic__("KW_ONLY")


def _flattened[T, F, Ts](value: T, flatten: F, within: Ts) -> Auto:
    """A copy in which each dataclass, however deep in containers, is flattened.

    `within` are the classes that hold it. One that holds itself has no finite type as a copy.
    """
    for holder in each(within):
        if same_type(value, holder):
            return _flattened_object(value, flatten)
    if not may_hold_dataclass(value):
        return _copied(value)
    elif is_union(value) or is_dynamic(value) or is_class(value) and has_subclasses(value):
        return _flattened_object(value, flatten)
    else:
        return _flattened_exactly(value, flatten, within)


def _flattened_object[T, F](value: T, flatten: F) -> object:
    return visit(value, object, _flattened_exactly, flatten, ())


def _flattened_exactly[T, F, Ts](value: T, flatten: F, within: Ts) -> Auto:
    if not may_hold_dataclass(value):
        return _copied(value)
    elif is_named_tuple(value):
        return _refuse_record(value)
    elif is_dataclass(value, "or derived"):
        return flatten(value, within)
    elif is_fixed_tuple(value):
        return map_each(_flattened, value, flatten, within)
    elif isinstance(value, list):
        return [_flattened(item, flatten, within) for item in value]
    elif isinstance(value, dict):
        return {key: _flattened(item, flatten, within) for key, item in value.items()}
    elif has_attribute(value, "_from_fixed"):
        return tuple([_flattened(item, flatten, within) for item in value])
    else:
        return _copied(value)


def _refuse_record[T](value: T) -> NoReturn:
    raise NotImplementedError(f"cannot flatten the dataclasses in a {type(value).__name__}")


def _copied[T](value: T) -> T:
    return _deep(value, dict[int, PlainObject]()) if is_reference(value) else value


def _deep[T](value: T, copies: dict[int, PlainObject]) -> T:
    """`copies` has the copy of each instance met so far, by its address."""
    if is_dynamic(value):
        return value
    else:
        return visit(value, T, _deep_exactly, copies)


def _deep_exactly[T](value: T, copies: dict[int, PlainObject]) -> T:
    if is_dynamic(value) or is_enum(value) or fits(value, BaseException):
        return value
    elif is_fixed_tuple(value):
        return map_each(_deep, value, copies)
    elif is_class(value) and has_attribute(value, "_length"):
        return value  # the subclass of a container, whose `copy` would lose the class
    elif isinstance(value, list):
        return [_deep(item, copies) for item in value]
    elif isinstance(value, dict):
        made = value.copy()
        for key, item in value.items():
            made[key] = _deep(item, copies)
        return made
    elif isinstance(value, (set, bytearray, deque)) or is_array(value):
        return value.copy()
    elif is_class(value):
        if address(value) not in copies:
            instance = copies[address(value)] = clone(unchecked_cast(value, PlainObject))
            fields = map_each(_deep, field_values(value, "stored"), copies)
            set_fields(unchecked_cast(instance, T), fields)
        return unchecked_cast(copies[address(value)], T)
    else:
        return value


def _values[T, F, Ts](obj: T, flatten: F, within: Ts) -> Auto:
    return map_each(_flattened, field_values(obj, "all"), flatten, within + (T,))


def _values_below[T, F, Ts](obj: T, flatten: F, within: Ts) -> Auto:
    """For its type: the fields of the class, or of any of its subclasses."""
    for subclass in each(subclasses(obj)):
        if isinstance(obj, subclass):
            return _values_below(obj, flatten, within)
    return _values(obj, flatten, within)


def _exact_tuple[T, V, Ts](obj: T, kind: type[V], within: Ts) -> tuple[V, ...]:
    return tuple[V, ...](_values(obj, _as_tuple, within))


def _exact_dict[T, V, Ts](obj: T, kind: type[V], within: Ts) -> dict[str, V]:
    result: dict[str, V] = {}
    for name, value in each(field_names(obj, "all"), _values(obj, _as_dict, within)):
        result[name] = value
    return result


def _as_tuple[T, Ts](obj: T, within: Ts) -> Auto:
    if not is_union(type_of(_values_below(obj, _as_tuple, within))):
        return _values(obj, _as_tuple, within)
    kind = element_type(_values_below(obj, _as_tuple, within))
    return visit(obj, type_of(_exact_tuple(obj, kind, within)), _exact_tuple, kind, within)


def _as_dict[T, Ts](obj: T, within: Ts) -> Auto:
    kind = element_type(_values_below(obj, _as_dict, within))
    return visit(obj, type_of(_exact_dict(obj, kind, within)), _exact_dict, kind, within)


def astuple[T](obj: T) -> Auto:
    if is_union(obj):
        return visit(obj, tuple[object, ...], _exact_tuple, object, ())
    return _as_tuple(obj, ())


def asdict[T](obj: T) -> Auto:
    if is_union(obj):
        return visit(obj, dict[str, object], _exact_dict, object, ())
    return _as_dict(obj, ())
