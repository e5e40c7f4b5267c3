"""The rarer turns of `from ... import` and `except*`."""

from __future__ import annotations

import sys
from typing import Any


def import_star(module: Any, names: Any) -> None:
    listed = getattr(module, "__all__", None)
    if listed is None and not hasattr(module, "__dict__"):
        raise ImportError("from-import-* object has no __dict__ and no __all__")
    for name in [*module.__dict__] if listed is None else listed:
        if not isinstance(name, str):
            place = "Key in {}.__dict__" if listed is None else "Item in {}.__all__"
            raise TypeError(
                f"{place.format(module.__name__)} must be str, not {type(name).__name__}"
            )
        if listed is not None or not name.startswith("_"):
            names[name] = getattr(module, name)


def import_absent(module: Any, name: str) -> Any:
    """In a circular import, a submodule is not yet an attribute of its package."""
    package = getattr(module, "__name__", None)
    if not isinstance(package, str):
        package = None
    elif f"{package}.{name}" in sys.modules:
        return sys.modules[f"{package}.{name}"]
    path = getattr(module, "__dict__", {}).get("__file__")
    source = f"{package or '<unknown module name>'!r}"
    if not isinstance(path, str):
        path = None
    elif getattr(getattr(module, "__spec__", None), "_initializing", False):
        source = f"partially initialized module {source} (most likely due to a circular import)"
    message = f"cannot import name {name!r} from {source} ({path or 'unknown location'})"
    error = ImportError(message, name=package, path=path)
    error.name_from = name
    raise error


def split(error: Any, classes: Any) -> tuple[Any, Any]:
    """What a clause takes of an exception, and what it leaves."""
    for kind in classes if isinstance(classes, tuple) else (classes,):
        if issubclass(kind, BaseExceptionGroup):
            raise TypeError(
                "catching ExceptionGroups with except* is not allowed. Use except instead."
            )
    if isinstance(error, BaseExceptionGroup):
        return (error, None) if isinstance(error, classes) else error.split(classes)
    if isinstance(error, classes):
        return BaseExceptionGroup("", [error]), None
    return None, error


def _leaves(error: Any) -> list[Any]:
    if not isinstance(error, BaseExceptionGroup):
        return [error]
    return [leaf for member in error.exceptions for leaf in _leaves(member)]


def _is_part(error: Any, whole: Any) -> bool:
    names = ("__traceback__", "__cause__", "__context__")
    return all([getattr(error, name) is getattr(whole, name) for name in names])


def regroup(original: Any, outcomes: list[Any]) -> Any:
    """The one exception that stands for all that the clauses raised or left, or None."""
    if not isinstance(original, BaseExceptionGroup):
        return outcomes[0] if outcomes else None
    errors = [error for error in outcomes if error is not None]
    fresh = [error for error in errors if not _is_part(error, original)]
    kept = {id(leaf) for error in errors if _is_part(error, original) for leaf in _leaves(error)}
    rest = original.split(lambda error: id(error) in kept)[0]
    every = fresh if rest is None else [*fresh, rest]
    return BaseExceptionGroup("", every) if len(every) > 1 else every[0] if every else None
