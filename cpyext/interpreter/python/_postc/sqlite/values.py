"""Adapters, converters and rows."""

from __future__ import annotations

from typing import Any

from _postc.calls import Unpicklable
from _postc.sqlite.errors import ProgrammingError

PARSE_DECLTYPES, PARSE_COLNAMES = 1, 2
adapters: dict[tuple[type, Any], Any] = {}
converters: dict[str, Any] = {}
# The types that are bound as they are. One leaves when it gains an adapter.
PLAIN = {int, float, str, bytes, bytearray, bool, type(None)}
_ABSENT: Any = object()


class PrepareProtocol(Unpicklable):
    __module__ = "sqlite3"


def register_adapter(type: Any, adapter: Any, /) -> None:
    PLAIN.discard(type)
    adapters[type, PrepareProtocol] = adapter


def register_converter(typename: str, converter: Any, /) -> None:
    converters[str.upper(typename)] = converter


def adapt(obj: Any, proto: Any = PrepareProtocol, alt: Any = _ABSENT, /) -> Any:
    if (adapter := adapters.get((type(obj), proto))) is not None:
        return adapter(obj)
    for owner, name, other in ((proto, "__adapt__", obj), (obj, "__conform__", proto)):
        try:
            if hasattr(owner, name) and (adapted := getattr(owner, name)(other)) is not None:
                return adapted
        except TypeError:
            pass
    if alt is _ABSENT:
        raise ProgrammingError("can't adapt")
    return alt


def converter_for(name: str, declared: str | None, detects: int) -> Any:
    found = None
    if detects & PARSE_COLNAMES and "[" in name and "]" in name.partition("[")[2]:
        inside = name.partition("[")[2].partition("]")[0].rpartition("[")[2]
        found = converters.get(inside.upper())
    if found is None and detects & PARSE_DECLTYPES and declared:
        found = converters.get(declared.replace("(", " ").partition(" ")[0].upper())
    return found


class Row(Unpicklable):
    __module__ = "sqlite3"
    __slots__ = ("_columns", "_data")
    _columns: tuple[tuple[Any, ...], ...]
    _data: tuple[Any, ...]
    _cursor_class: Any

    def __new__(cls, cursor: Any, data: tuple[Any, ...], /) -> Any:
        for place, (given, kind) in enumerate(((cursor, cls._cursor_class), (data, tuple)), 1):
            if not issubclass(type(given), kind):
                names = f"{kind.__name__}, not {type(given).__name__}"
                raise TypeError(f"Row() argument {place} must be {names}")
        self = object.__new__(cls)
        self._columns, self._data = cursor.description or (), data
        return self

    def keys(self) -> list[str]:
        return [column[0] for column in self._columns]

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, (int, slice)):
            return self._data[key]
        if not isinstance(key, str):
            raise IndexError("Index must be int or string")
        for at, column in enumerate(self._columns):
            if (name := column[0]) == key or (name + key).isascii() and name.lower() == key.lower():
                return self._data[at]
        raise IndexError("No item with that key")

    def __len__(self) -> int:
        return len(self._data)

    def __iter__(self) -> Any:
        return iter(self._data)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, Row):
            return NotImplemented
        return self._columns == other._columns and self._data == other._data

    def __hash__(self) -> int:
        return hash(self._columns) ^ hash(self._data)
