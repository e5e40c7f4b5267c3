"""`_warnings`. It serves alone until something imports `warnings`, and then obeys that."""

from __future__ import annotations

import sys
from typing import Any

filters: list[Any] = [
    ("default", None, DeprecationWarning, "__main__", 0),
    *[
        ("ignore", None, kind, None, 0)
        for kind in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
    ],
]
_defaultaction = "default"
_onceregistry: dict[Any, Any] = {}
_version = 0


def _filters_mutated() -> None:
    global _version
    _version += 1


def _setting(name: str, default: Any) -> Any:
    return getattr(sys.modules.get("warnings"), name, default)


def _matches(pattern: Any, text: str) -> bool:
    return pattern is None or bool(pattern == text if type(pattern) is str else pattern.match(text))


def _action_for(text: str, category: type, module: str, line: int) -> Any:
    for action, wanted, kind, place, number in _setting("filters", filters):
        if _matches(wanted, text) and issubclass(category, kind) and _matches(place, module):
            if number in (0, line):
                return action
    return _setting("defaultaction", _defaultaction)


def _is_new(registry: dict[Any, Any], key: tuple[Any, ...], notes: bool = True) -> bool:
    if registry.get("version", 0) != _version:
        registry.clear()
        registry["version"] = _version
    if registry.get(key):
        return False
    if notes:
        registry[key] = True
    return True


def warn_explicit(
    message: Any,
    category: Any,
    filename: str,
    lineno: int,
    module: str | None = None,
    registry: Any = None,
    module_globals: Any = None,
    source: Any = None,
) -> None:
    if registry is not None and not isinstance(registry, dict):
        raise TypeError("'registry' must be a dict or None")
    registry = {} if registry is None else registry
    module = module or filename.removesuffix(".py") or "<unknown>"
    if isinstance(message, Warning):
        text, category = str(message), type(message)
    else:
        text, message = message, category(message)
    key = text, category, lineno
    if not _is_new(registry, key, False):
        return
    action = _action_for(str(text), category, module, lineno)
    if action == "error":
        raise message
    if action == "ignore":
        return
    if action not in ("always", "default", "module", "once"):
        raise RuntimeError(f"Unrecognized action ({action!r}) in warnings.filters")
    if action != "always":
        registry[key] = True
    if action == "once" and not _is_new(_setting("onceregistry", _onceregistry), key[:2]):
        return
    if action == "module" and not _is_new(registry, (text, category, 0)):
        return
    if show := _setting("_showwarnmsg", None):
        record = _setting("WarningMessage", None)
        show(record(message, category, filename, lineno, None, None, source))
    elif sys.stderr is not None:
        sys.stderr.write(f"{filename}:{lineno}: {category.__name__}: {text}\n")


def _caller(level: int, skipped: tuple[str, ...]) -> Any:
    """None for the compiled program."""
    try:
        frame: Any = sys._getframe()
    except ValueError:
        return None
    for _ in range(max(level, 2 if skipped else 1) - 1):
        frame = frame and frame.f_back
        while frame and frame.f_code.co_filename.startswith(skipped):
            frame = frame.f_back
    return frame


def warn(
    message: Any,
    category: Any = None,
    stacklevel: int = 1,
    source: Any = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    category = type(message) if isinstance(message, Warning) else category or UserWarning
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
    if frame := _caller(stacklevel, skip_file_prefixes):
        names, file, line = frame.f_globals, frame.f_code.co_filename, frame.f_lineno
    else:
        names, file, line = vars(sys.modules["__main__"]), sys.argv[0], 0
    registry = names.setdefault("__warningregistry__", {})
    module = names.get("__name__", "<string>")
    if module is not None:
        warn_explicit(message, category, file, line, str(module), registry, None, source)
