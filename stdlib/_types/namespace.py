"""SimpleNamespace: an object that has only the attributes that it is given."""

from __future__ import annotations

from _builtins.mixins import Unhashable
from _builtins.reflection import InstanceDict
from _builtins.sequences import show_once
from _intrinsics import is_fixed_tuple, reflect, type_name


class SimpleNamespace(Unhashable):
    """The compiler gives it a table for its attributes."""

    def __init__[Ks](self, /, **names: Ks) -> None:
        if is_fixed_tuple(names):
            reflect("set all", self, names)
        else:
            for name, value in names:
                reflect("set own", self, name, value)

    def __eq__(self, other: SimpleNamespace) -> bool:
        return InstanceDict(self) == InstanceDict(other)

    def __repr__(self) -> str:
        return show_once(self, object, self._shown_name() + "(...)")

    def _shown_name(self) -> str:
        return "namespace" if type(self) is SimpleNamespace else type_name(self)

    def _show(self) -> str:
        pairs = [name + "=" + repr(value) for name, value in InstanceDict(self).items()]
        return self._shown_name() + "(" + ", ".join(pairs) + ")"
