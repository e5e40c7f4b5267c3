"""Dataclasses. The compiler generates `__init__`; the other methods are mixins."""

from typing import NoReturn

from _builtins.support import FrozenInstanceError as FrozenInstanceError
from _copying import Copies, deep
from _builtins.any import Any
from _intrinsics import (
    Auto,
    each,
    element_type,
    field_names,
    field_values,
    has_attribute,
    has_subclasses,
    is_class,
    is_dynamic,
    is_fixed_tuple,
    is_named_tuple,
    is_reference,
    is_type,
    is_gradual,
    is_union,
    map_each,
    may_hold_dataclass,
    same_type,
    static_error,
    subclasses,
    type_of,
    visit,
    visit_or_raise,
)
from _intrinsics import is_dataclass as _is_dataclass
from _python.importing import import_extension
from _python.objects import PyObject
from _python.unwrapping import from_python
from _python.wrapping import to_python
from _runtime import python

dataclass = __intrinsic__("dataclass")
field = __intrinsic__("field")
replace = __intrinsic__("replace")
KW_ONLY = __intrinsic__("KW_ONLY")
InitVar = __intrinsic__("InitVar")


class Field:
    name: str
    init: bool
    repr: bool
    compare: bool

    def __init__[T](self, kind: type[T], name: str) -> None:
        self.name = name
        self.init = name in field_names(kind, "init")
        self.repr = name in field_names(kind, "repr")
        self.compare = name in field_names(kind, "compare")


def fields[T](class_or_instance: T) -> Auto:
    if same_type(class_or_instance, PyObject):
        return import_extension("dataclasses")._getattr("fields")(class_or_instance)
    return visit(class_or_instance, tuple[Field, ...], _fields)


def _fields[T](subject: T) -> tuple[Field, ...]:
    return _fields_of(subject if is_type(subject) else T)


def _fields_of[T](kind: type[T]) -> tuple[Field, ...]:
    if not _is_dataclass(kind, "or derived"):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([Field(kind, name) for name in field_names(kind, "all")])


def is_dataclass[T](obj: T) -> bool:
    return visit(obj, bool, _is_one)


def _is_one[T](subject: T) -> bool:
    if same_type(subject, PyObject):
        if visit(from_python(subject, object), bool, _is_native_one):
            return True
        try:
            subject._getattr("__dataclass_fields__")
        except AttributeError:
            return False
        return True
    return _is_one_class(subject if is_type(subject) else T)


def _is_one_class[T](kind: type[T]) -> bool:
    return _is_dataclass(kind, "or derived")


def _flattened[T, F, Ts](value: T, flatten: F, within: Ts) -> Auto:
    """A copy in which each dataclass, however deep in containers, is flattened.

    `within` are the classes that hold it. One that holds itself has no finite type as a copy.
    """
    for holder in each(within):
        if same_type(value, holder):
            return _flattened_object(value, flatten)
    if same_type(value, PyObject):
        return _flattened_python(value, flatten)
    elif same_type(value, Any) or is_gradual(value) or same_type(value, tuple[Any, ...]):
        return visit(_as_any(value), Any, _flattened_any, flatten)
    elif not may_hold_dataclass(value):
        return _copied(value)
    elif is_union(value) or is_dynamic(value) or is_class(value) and has_subclasses(value):
        return _flattened_object(value, flatten)
    else:
        return _flattened_exactly(value, flatten, within)


def _flattened_python[F](value: PyObject, flatten: F) -> PyObject:
    if _is_one(value):
        return _of_python(value, flatten.__name__.replace("_", ""), flatten)
    kind = value._type()
    if python.has_kind(value, python.KIND_DICT):
        made = value._getattr("copy")()
        for key, item in value.items():
            made.__setitem__(key, _flattened_python(item, flatten))
        return made
    if python.has_kind(value, python.KIND_LIST) or python.has_kind(value, python.KIND_TUPLE):
        items = [_flattened_python(item, flatten) for item in value.__iter__()]
        is_record = kind._getattr("__dict__").__contains__("_fields")
        return kind._call_spread(tuple(items), {}) if is_record else kind(items)
    return _copied(value)


def _flattened_any[T, F](value: T, flatten: F) -> Any:
    """Its containers hold `Any` again, so that no new type arrives in one."""
    if same_type(value, tuple[Any, ...]):
        return tuple([visit(item, Any, _flattened_any, flatten) for item in value])
    elif not may_hold_dataclass(value) and not is_gradual(value):
        return _copied(value)
    elif isinstance(value, list):
        return list[Any]([visit(_as_any(item), Any, _flattened_any, flatten) for item in value])
    elif isinstance(value, dict):
        pairs = value.items()
        return {key: visit(_as_any(item), Any, _flattened_any, flatten) for key, item in pairs}
    else:
        return _flattened_exactly(value, flatten, ())


def _as_any(value: Any) -> Any:
    return value


def _flattened_object[T, F](value: T, flatten: F) -> object:
    return visit(value, object, _flattened_exactly, flatten, ())


def _flattened_exactly[T, F, Ts](value: T, flatten: F, within: Ts) -> Auto:
    if not may_hold_dataclass(value):
        return _copied(value)
    elif is_named_tuple(value):
        return _refuse_record(value)
    elif _is_dataclass(value, "or derived"):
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
    return deep(value, Copies()) if is_reference(value) else value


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


def _whole[T, F](obj: T, flatten: F) -> Any:
    if not _is_dataclass(obj, "or derived"):
        static_error("{} is no dataclass", obj)
    else:
        return flatten(obj, ())


def _of_python[F](obj: PyObject, name: str, flatten: F) -> PyObject:
    native = from_python(obj, object)
    if visit(native, bool, _is_native_one):
        return to_python(_flattened_object(native, flatten))
    if not _is_one(obj):
        raise TypeError(name + "() should be called on dataclass instances")
    return import_extension("dataclasses")._getattr(name)(obj)


def _is_native_one[T](subject: T) -> bool:
    return not is_type(subject) and _is_dataclass(T, "or derived")


def astuple[T](obj: T) -> Auto:
    if same_type(obj, PyObject):
        return _of_python(obj, "astuple", _as_tuple)
    if same_type(T, Any):
        return visit_or_raise(
            obj, Any, "astuple() should be called on dataclass instances", _whole, _as_tuple
        )
    if is_union(obj):
        return visit(obj, tuple[object, ...], _exact_tuple, object, ())
    return _as_tuple(obj, ())


def asdict[T](obj: T) -> Auto:
    if same_type(obj, PyObject):
        return _of_python(obj, "asdict", _as_dict)
    if same_type(T, Any):
        return visit_or_raise(
            obj, Any, "asdict() should be called on dataclass instances", _whole, _as_dict
        )
    if is_union(obj):
        return visit(obj, dict[str, object], _exact_dict, object, ())
    return _as_dict(obj, ())
