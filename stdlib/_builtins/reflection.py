"""Attributes that are chosen by name at run time, and `vars`.

An object's table holds the attributes for which its class has no field. Where their order can be
seen, it also holds `missing` under the name of each field that has been set.
"""

from __future__ import annotations

from typing import NoReturn

from _intrinsics import Auto, cold, each, has_attribute, missing, named, reflect, type_name

from _builtins.checks import raise_key_error
from _builtins.mixins import Unhashable


def table_value[V](table: dict[str, V] | None, name: str) -> V:
    return missing if table is None else table.get(name, missing)


def table_with[V, W](table: dict[str, V] | None, name: str, value: W, is_new: bool) -> dict[str, V]:
    if table is None:
        table = dict[str, V]()
    if is_new and name in table:
        table.pop(name)
    table[name] = value
    return table


def table_without[V](table: dict[str, V] | None, name: str) -> None:
    if table is not None:
        table.pop(name)


def table_copy[T](table: T) -> T:
    return None if table is None else table.copy()


def table_names[V](table: dict[str, V] | None) -> list[str]:
    return list[str]() if table is None else list(table)


def is_attribute_error(error: BaseException) -> bool:
    return isinstance(error, AttributeError)


@cold
def raise_no_attribute(owner: str, name: str) -> NoReturn:
    raise AttributeError(owner + " has no attribute '" + name + "'", name=name)


def check_compiled[T](instance: T, name: str, absent: str, specials: bool) -> None:
    """`absent` lists the names that have no code here, each between spaces; `*` is any."""
    is_special = specials and name.startswith("__") and name.endswith("__")
    if is_special or absent == " * " or len(absent) > 2 and " " + name + " " in absent:
        what = "'" + name + "' of a '" + type_name(instance) + "' object"
        raise NotImplementedError("postc has not compiled this use of " + what)


def copy_attributes[S, T](source: S, target: T) -> None:
    if reflect("has table", source):
        for name in InstanceDict(source):
            reflect("set own", target, name, reflect("get own", source, name))


@named("dict")
class InstanceDict[T](Unhashable):
    """What `vars` gives: a mapping that reads and writes the object's own attributes."""

    _owner: T

    def __init__(self, owner: T) -> None:
        self._owner = owner

    def _names(self) -> list[str]:
        return [name for name in reflect("names", self._owner) if name in self]

    def __contains__(self, name: str) -> bool:
        return reflect("has own", self._owner, name)

    def __getitem__(self, name: str) -> Auto:
        if name not in self:
            raise_key_error(name)
        return reflect("get own", self._owner, name)

    def __setitem__[V](self, name: str, value: V) -> None:
        reflect("set own", self._owner, name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise_key_error(name)
        reflect("delete own", self._owner, name)

    def __len__(self) -> int:
        return len(self._names())

    def __iter__(self) -> Auto:
        return iter(self._names())

    def __eq__[O](self, other: O) -> bool:
        if isinstance(other, InstanceDict):
            return self.copy() == other.copy()
        else:
            return self.copy() == other

    def __or__[O](self, other: O) -> Auto:
        return {**self, **other}

    def __repr__(self) -> str:
        return repr(self.copy())

    def copy(self) -> Auto:
        return {name: self[name] for name in self._names()}

    def keys(self) -> Auto:
        return self.copy().keys()

    def values(self) -> Auto:
        return self.copy().values()

    def items(self) -> Auto:
        return self.copy().items()

    def get[D](self, name: str, default: D = None, /) -> Auto:
        return self[name] if name in self else default

    def setdefault[D](self, name: str, default: D = None, /) -> Auto:
        if name not in self:
            self[name] = default
        return self[name]

    def pop[Ds](self, name: str, /, *default: Ds) -> Auto:
        if len(default) > 0 and name not in self:
            return default[0]
        value = self[name]
        reflect("delete own", self._owner, name)
        return value

    def update[O, Ks](self, other: O = (), /, **names: Ks) -> None:
        if has_attribute(other, "keys"):
            for name in other.keys():
                self[name] = other[name]
        else:
            for pair in other:
                self[pair[0]] = pair[1]
        for name, value in each(names):
            self[name] = value
