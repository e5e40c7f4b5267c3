"""`_abc`."""

from __future__ import annotations

import _weakref
import sys
from typing import Any

_COLLECTION = 1 << 5 | 1 << 6
_version = 0


class _abc_data:
    __slots__ = ("registered", "members", "strangers", "version")

    def __init__(self) -> None:
        # Weak references by address, since a metaclass may have no hash.
        self.registered: dict[int, Any] = {}
        self.members: dict[int, Any] = {}
        self.strangers: dict[int, Any] = {}
        self.version = _version


def _add(table: dict[int, Any], kind: type) -> None:
    key = id(kind)
    table[key] = _weakref.ref(kind, lambda _: table.pop(key, None))


def get_cache_token() -> int:
    return _version


def _is_abstract(value: Any) -> bool:
    return bool(getattr(value, "__isabstractmethod__", False))


def _abc_init(kind: Any, /) -> None:
    own = kind.__dict__
    names = {name for name, value in [*own.items()] if _is_abstract(value)}
    for base in kind.__bases__:
        for name in getattr(base, "__abstractmethods__", ()):
            if _is_abstract(getattr(kind, name, None)):
                names.add(name)
    kind.__abstractmethods__ = frozenset(names)
    kind._abc_impl = _abc_data()
    if type(flags := own.get("__abc_tpflags__")) is int:
        if flags & _COLLECTION == _COLLECTION:
            raise TypeError(
                "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING"
            )
        sys._set_collection_flag(kind, flags)
        del kind.__abc_tpflags__


def _spread_flag(kind: type, flag: int) -> None:
    if kind.__flags__ & _COLLECTION != flag:
        sys._set_collection_flag(kind, flag)
        for below in type.__subclasses__(kind) if kind.__flags__ & flag else ():  # type: ignore[var-annotated]
            _spread_flag(below, flag)


def _abc_register(kind: Any, subclass: Any, /) -> Any:
    global _version
    if not isinstance(subclass, type):
        raise TypeError("Can only register classes")
    if not issubclass(subclass, kind):
        if issubclass(kind, subclass):
            raise RuntimeError("Refusing to create an inheritance cycle")
        _add(kind._abc_impl.registered, subclass)
        _version += 1
        if flag := kind.__flags__ & _COLLECTION:
            _spread_flag(subclass, flag)
    return subclass


def _abc_instancecheck(kind: Any, instance: Any, /) -> Any:
    data, claimed = kind._abc_impl, instance.__class__
    if id(claimed) in data.members:
        return True
    if claimed is not type(instance):
        return kind.__subclasscheck__(claimed) or kind.__subclasscheck__(type(instance))
    if data.version == _version and id(claimed) in data.strangers:
        return False
    return kind.__subclasscheck__(claimed)


def _decide(kind: Any, subclass: type) -> bool:
    answer = kind.__subclasshook__(subclass)
    if answer is True or answer is False:
        return answer
    if answer is not NotImplemented:
        raise AssertionError("__subclasshook__ must return either False, True, or NotImplemented")
    if type.__subclasscheck__(kind, subclass):
        return True
    for weak in [*kind._abc_impl.registered.values()]:
        if (other := weak()) is not None and issubclass(subclass, other):
            return True
    if not isinstance(below := kind.__subclasses__(), list):
        raise TypeError("__subclasses__() must return a list")
    for other in below:
        if issubclass(subclass, other):
            return True
    return False


def _abc_subclasscheck(kind: Any, subclass: Any, /) -> bool:
    if not isinstance(subclass, type):
        raise TypeError("issubclass() arg 1 must be a class")
    data, key = kind._abc_impl, id(subclass)
    if data.version != _version:
        data.strangers, data.version = {}, _version
    if key not in data.members and key not in data.strangers:
        _add(data.members if _decide(kind, subclass) else data.strangers, subclass)
    return key in data.members


def _get_dump(kind: Any, /) -> tuple[Any, ...]:
    data = kind._abc_impl
    tables = data.registered, data.members, data.strangers
    return *[set(table.values()) for table in tables], data.version


def _reset_registry(kind: Any, /) -> None:
    kind._abc_impl.registered.clear()


def _reset_caches(kind: Any, /) -> None:
    kind._abc_impl.members.clear()
    kind._abc_impl.strangers.clear()
