"""The program's compiled modules, as interpreted code sees them.

Each has the names that compiled code has told it of: its classes and functions that have crossed,
what their annotations mention, and those that interpreted modules take from it.
"""

from __future__ import annotations

import builtins
import sys
from typing import Any

_Module: Any = type(sys)
# Of each module that interpreted code imports: a function that reads it, and the names for that.
_offers: dict[str, tuple[Any, list[str]]] = {}


class _Compiled(_Module):
    def __getattr__(self, name: str) -> Any:
        module = vars(self)["__name__"]
        read, names = _offers.get(module, (None, []))
        if name in names:
            return read(name)
        if name == "__all__" and module in _offers:
            return [each for each in names if not each.startswith("_")]
        if name == "__path__":
            return ["/<postc>/" + module.replace(".", "/")]
        raise AttributeError(f"module '{module}' has no attribute '{name}'", name=name, obj=self)

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("__") and not isinstance(value, _Module):
            raise AttributeError(f"interpreted code cannot assign '{name}' of a compiled module")
        super().__setattr__(name, value)


def names_of(module: str) -> dict[str, Any]:
    if module not in sys.modules:
        sys.modules[module] = _Compiled(module)
    return vars(sys.modules[module])


def publish(module: str, qualified_name: str, value: Any) -> None:
    if "." not in qualified_name:
        names_of(module)[qualified_name] = value


def _imported(source: str, attribute: str) -> Any:
    if source not in sys.modules:
        __import__(source)
    if attribute and not hasattr(sys.modules[source], attribute):
        __import__(source, fromlist=[attribute])
    return getattr(sys.modules[source], attribute) if attribute else sys.modules[source]


def learn(module: str, mentioned: tuple[Any, ...]) -> None:
    """`mentioned` is as src/typeck/body/calls/descriptions.rs gives it."""
    names = names_of(module)
    # An alias comes before the names that it mentions.
    for name, *meaning in sorted(reversed(mentioned), key=lambda it: it[1] is None):
        try:
            if len(meaning) == 1:
                names[name] = meaning[0]
            elif meaning[0] is not None:
                names[name] = _imported(*meaning)
            elif name not in names:
                names[name] = value_of(meaning[1], names, {})
        except (ImportError, AttributeError, NameError):
            # It is only for a type checker, or is not defined yet.
            pass


def value_of(text: str, names: dict[str, Any], inner: Any) -> Any:
    """Most texts are only a name, which spares loading the compiler."""
    first, *rest = text.split(".")
    if all(part.isidentifier() for part in (first, *rest)):
        for scope in (inner, names, vars(builtins)):
            if first in scope:
                value = scope[first]
                for part in rest:
                    value = getattr(value, part)
                return value
    return None if text == "None" else eval(f"({text}\n)", names, inner)


def annotation(module: str, text: str, is_postponed: bool, inner: Any = ()) -> Any:
    """One that names a function's variable stays a text, as if it had been quoted."""
    try:
        return text if is_postponed else value_of(text, names_of(module), inner or {})
    except NameError:
        return text


class _Importer:
    """Runs a compiled module when interpreted code imports it."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> Any:
        make = sys.modules["_frozen_importlib"].ModuleSpec
        return make(name, cls, origin="compiled") if name in _offers else None

    @staticmethod
    def create_module(spec: Any) -> Any:
        return _Compiled(spec.name)

    @staticmethod
    def exec_module(module: Any) -> None:
        _offers[module.__name__][0]("")


def offer(module: str, read: Any, names: str) -> None:
    """`read` runs the module if it has not run, and gives the value of one of those names."""
    if not _offers:
        sys.meta_path.insert(0, _Importer)
    _offers[module] = read, names.split()
