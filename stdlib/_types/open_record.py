"""A namespace whose attributes the library names as the program runs."""

from __future__ import annotations

from typing import Any

from _builtins.checks import raise_unset_attribute
from _intrinsics import reflect
from _types.namespace import SimpleNamespace


class OpenRecord(SimpleNamespace):
    def __getattr__(self, name: str) -> Any:
        if not self._has(name):
            raise_unset_attribute(self, name)
        return self._get(name)

    def _has(self, name: str) -> bool:
        return reflect("has own", self, name)

    def _get(self, name: str) -> Any:
        return reflect("get own", self, name) if self._has(name) else None

    def _set(self, name: str, value: Any) -> None:
        reflect("set own", self, name, value)

    def _names(self) -> list[str]:
        return [name for name in reflect("names", self) if self._has(name)]
