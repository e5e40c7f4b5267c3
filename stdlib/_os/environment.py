"""The environment: a copy made on first use, whose changes also go to the C library."""

from __future__ import annotations

from typing import Mapping, overload

from _builtins.checks import raise_key_error, raise_value_error
from _builtins.mixins import Unhashable
from _builtins.opening import path_bytes
from _builtins.os_errors import checked
from _intrinsics import Auto, each, has_interpreter, inline
from _runtime.os import os_set_variable, os_variable
from _system import WINDOWS


def putenv(name: str, value: str, /) -> None:
    if "=" in name:
        raise_value_error("illegal environment variable name")
    checked(os_set_variable(path_bytes(name), path_bytes(value)))


def unsetenv(name: str, /) -> None:
    checked(os_set_variable(path_bytes(name), None))


@inline
def _key(name: str) -> str:
    """Windows's names have no case."""
    return name.upper() if WINDOWS else name


def _variables() -> dict[str, str]:
    found, index = dict[str, str](), 0
    while (variable := os_variable(index)) is not None:
        name, equals, value = variable.partition("=")
        if equals:
            found.setdefault(_key(name), value)
        index += 1
    return found


class _Environ(Unhashable):
    _copy: dict[str, str]

    def __init__(self) -> None:
        self._copy = _variables()

    @property
    @inline
    def _values(self) -> dict[str, str]:
        """Interpreted code changes only the C library's."""
        return _variables() if has_interpreter() else self._copy

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Auto:
        return iter(list(self._values))

    def __contains__(self, key: str) -> bool:
        return _key(key) in self._values

    def __getitem__(self, key: str) -> str:
        if WINDOWS and key not in self:
            raise_key_error(key)
        return self._values[_key(key)]

    def __setitem__(self, key: str, value: str) -> None:
        putenv(_key(key), value)
        self._values[_key(key)] = value

    def __delitem__(self, key: str) -> None:
        self.pop(key)

    def __eq__(self, other: dict[str, str]) -> bool:
        return self._values == other

    def __or__(self, other: dict[str, str]) -> dict[str, str]:
        return self._values | other

    def __ror__(self, other: dict[str, str]) -> dict[str, str]:
        return other | self._values

    def __repr__(self) -> str:
        return f"environ({self._values!r})"

    def keys(self) -> Auto:
        return self._values.keys()

    def values(self) -> Auto:
        return self._values.values()

    def items(self) -> Auto:
        return self._values.items()

    def copy(self) -> dict[str, str]:
        return self._values.copy()

    def get[D](self, key: str, default: D = None) -> str | D:
        return self._values.get(_key(key), default)

    @overload
    def pop(self, key: str) -> str:
        value = self[key]
        self._values.pop(_key(key))
        unsetenv(key)
        return value

    @overload
    def pop[D](self, key: str, default: D) -> str | D:
        if key in self:
            return self.pop(key)
        return default

    def popitem(self) -> tuple[str, str]:
        for key in self:
            return key, self.pop(key)
        raise_key_error("popitem(): dictionary is empty")

    def setdefault(self, key: str, value: str) -> str:
        if key not in self:
            self[key] = value
        return self[key]

    @overload
    def update[Ks](self, other: Mapping[str, str], /, **names: Ks) -> None:
        for key, value in other.items():
            self[key] = value
        for pair in each(names):
            self[pair[0]] = pair[1]

    @overload
    def update[Ks](self, /, **names: Ks) -> None:
        for pair in each(names):
            self[pair[0]] = pair[1]

    def clear(self) -> None:
        for key in self:
            self.pop(key)


environ = _Environ()


def getenv[D](key: str, default: D = None) -> str | D:
    return environ.get(key, default)
