"""Dataclasses. The compiler generates `__init__`; the other methods are mixins."""

from _builtins.support import FrozenInstanceError as FrozenInstanceError
from _intrinsics import (
    Auto,
    each,
    element_type,
    field_names,
    field_values,
    has_attribute,
    is_dataclass,
    map_each,
    type_of,
    visit,
)

dataclass = __intrinsic__("dataclass")
field = __intrinsic__("field")
replace = __intrinsic__("replace")
KW_ONLY = __intrinsic__("KW_ONLY")


def _flattened[T, F](value: T, flatten: F) -> Auto:
    """A copy in which each dataclass, however deep in lists and dicts, is flattened."""
    if is_dataclass(value):
        return flatten(value)
    elif isinstance(value, list):
        return [_flattened(item, flatten) for item in value]
    elif isinstance(value, dict):
        return {key: _flattened(item, flatten) for key, item in value.items()}
    elif has_attribute(value, "_from_fixed"):
        return tuple([_flattened(item, flatten) for item in value])
    else:
        return value


def _require_exact[T](obj: T) -> None:
    if not visit(obj, bool, _has_fields, len(field_names(obj, "all"))):
        raise NotImplementedError("cannot flatten a subclass with more fields through its base")


def _has_fields[T](obj: T, count: int) -> bool:
    return len(field_names(obj, "all")) == count


def astuple[T](obj: T) -> Auto:
    _require_exact(obj)
    return map_each(_flattened, field_values(obj, "all"), astuple)


def asdict[T](obj: T) -> Auto:
    _require_exact(obj)
    values = map_each(_flattened, field_values(obj, "all"), asdict)
    result: dict[str, element_type(type_of(values))] = {}
    for name, value in each(field_names(obj, "all"), values):
        result[name] = value
    return result
