"""Dataclasses. The compiler generates `__init__`; the other methods are mixins."""

from typing import NoReturn

from _builtins.support import FrozenInstanceError as FrozenInstanceError
from _intrinsics import (
    Auto,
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
)

dataclass = __intrinsic__("dataclass")
field = __intrinsic__("field")
replace = __intrinsic__("replace")
KW_ONLY = __intrinsic__("KW_ONLY")


def _flattened[T, F](value: T, flatten: F) -> Auto:
    """A copy in which each dataclass, however deep in containers, is flattened."""
    if not may_hold_dataclass(value):
        return _copied(value)
    elif is_union(value) or is_dynamic(value) or is_class(value) and has_subclasses(value):
        return _flattened_object(value, flatten)
    else:
        return _flattened_exactly(value, flatten)


def _flattened_object[T, F](value: T, flatten: F) -> object:
    """Its result is not inferred, so a class may hold itself this way."""
    return visit(value, object, _flattened_exactly, flatten)


def _flattened_exactly[T, F](value: T, flatten: F) -> Auto:
    if not may_hold_dataclass(value):
        return _copied(value)
    elif is_named_tuple(value):
        return _refuse_record(value)
    elif is_dataclass(value, "or derived"):
        return flatten(value)
    elif is_fixed_tuple(value):
        return map_each(_flattened, value, flatten)
    elif isinstance(value, list):
        return [_flattened(item, flatten) for item in value]
    elif isinstance(value, dict):
        return {key: _flattened(item, flatten) for key, item in value.items()}
    elif has_attribute(value, "_from_fixed"):
        return tuple([_flattened(item, flatten) for item in value])
    else:
        return value


def _refuse_record[T](value: T) -> NoReturn:
    raise NotImplementedError(f"cannot flatten the dataclasses in a {type(value).__name__}")


def _copied[T](value: T) -> T:
    if is_union(value):
        return visit(value, T, _copied)
    elif is_dynamic(value) or is_class(value):
        return value
    elif is_fixed_tuple(value):
        return map_each(_copied, value)
    elif isinstance(value, list):
        return [_copied(item) for item in value]
    elif isinstance(value, dict):
        made = value.copy()
        for key, item in value.items():
            made[key] = _copied(item)
        return made
    elif isinstance(value, (set, bytearray)) or is_array(value):
        return value.copy()
    else:
        return value


def _values[T, F](obj: T, flatten: F) -> Auto:
    return map_each(_flattened, field_values(obj, "all"), flatten)


def _values_below[T, F](obj: T, flatten: F) -> Auto:
    """For its type: the fields of the class, or of any of its subclasses."""
    for subclass in each(subclasses(obj)):
        if isinstance(obj, subclass):
            return _values_below(obj, flatten)
    return _values(obj, flatten)


def _as_tuple[T, V](obj: T, kind: type[V]) -> tuple[V]:
    return tuple[V](_values(obj, astuple))


def _as_dict[T, V](obj: T, kind: type[V]) -> dict[str, V]:
    result: dict[str, V] = {}
    for name, value in each(field_names(obj, "all"), _values(obj, asdict)):
        result[name] = value
    return result


def astuple[T](obj: T) -> Auto:
    if not is_union(type_of(_values_below(obj, astuple))):
        return _values(obj, astuple)
    kind = element_type(_values_below(obj, astuple))
    return visit(obj, type_of(_as_tuple(obj, kind)), _as_tuple, kind)


def asdict[T](obj: T) -> Auto:
    if is_union(obj):
        return visit(obj, dict[str, object], _as_dict, object)
    kind = element_type(_values_below(obj, asdict))
    return visit(obj, type_of(_as_dict(obj, kind)), _as_dict, kind)
