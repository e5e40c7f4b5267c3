"""Warnings, and the filters that say what becomes of them."""

from __future__ import annotations

import re
import sys
import warnings
from os import getenv
from traceback import _source_line
from typing import Callable, Literal, overload

from _builtins.checks import raise_runtime_error
from _builtins.opening import assignable
from _builtins.tracebacks import file_and_module
from _intrinsics import Auto, blank, is_assigned, type_name
from _runtime.exceptions import calling_site, site_above, site_line

_ACTIONS = ("error", "ignore", "always", "default", "module", "once")

type _Test = Callable[[str], bool] | None


class _Filter:
    action: str
    category: type[Warning]
    lineno: int
    message: _Test
    module: _Test
    patterns: tuple[str, str]

    def __init__(self, action: str, category: type[Warning], lineno: int = 0) -> None:
        if action not in _ACTIONS:
            raise AssertionError(f"invalid action: {action!r}")
        if lineno < 0:
            raise AssertionError("lineno must be an int >= 0")
        self.action, self.category, self.lineno, self.patterns = action, category, lineno, ("", "")

    def takes(self, message: Warning, module: str, lineno: int) -> bool:
        by_text, by_module = self.message, self.module
        return (
            isinstance(message, self.category)
            and self.lineno in (0, lineno)
            and (by_text is None or by_text(str(message)))
            and (by_module is None or by_module(module))
        )

    def repeats(self, other: _Filter) -> bool:
        own = self.action, self.lineno, self.patterns
        return own == (other.action, other.lineno, other.patterns) and (
            self.category is other.category
        )


def _literal(action: str, message: str, category: type[Warning], module: str, line: int) -> _Filter:
    made = _Filter(action, category, line)
    made.message = lambda text: text.lower().startswith(message.lower())
    made.module = lambda name: module in ("", name)
    made.patterns = message, module + "\\Z" * bool(module)
    return made


def _first_filters() -> list[_Filter]:
    quiet: list[type[Warning]] = [
        DeprecationWarning,
        PendingDeprecationWarning,
        ImportWarning,
        ResourceWarning,
    ]
    others: list[type[Warning]] = [Warning, UserWarning, RuntimeWarning, FutureWarning]
    filters = [_literal("default", "", DeprecationWarning, "__main__", 0)]
    filters += [_Filter("ignore", category) for category in quiet]
    for option in getenv("PYTHONWARNINGS", "").split(","):
        start, message, name, module, line = [it.strip() for it in (option + "::::").split(":")][:5]
        start = "always" if start == "all" else start or "default"
        actions = [it for it in _ACTIONS if it.startswith(start)]
        classes = [it for it in quiet + others if it.__name__ == (name or "Warning")]
        if option and actions and classes and (line or "0").isdigit():
            filters.insert(0, _literal(actions[0], message, classes[0], module, int(line or "0")))
        elif option:
            print(f"Invalid -W option ignored: {option!r}", file=sys.stderr)
    return filters


class WarningMessage:
    message: Warning
    category: type[Warning]
    filename: str
    lineno: int
    file: None
    line: None

    def __init__(self, message: Warning, filename: str, lineno: int) -> None:
        self.message, self.category = message, type(message)
        self.filename, self.lineno = filename, lineno

    def __str__(self) -> str:
        place = f"filename : {self.filename!r}, lineno : {self.lineno}, line : None"
        return f"{{message : {self.message!r}, category : {self.category.__name__!r}, {place}}}"


class _State:
    filters: list[_Filter]
    # The module, text, class and line of each that is not to be shown again.
    shown: set[tuple[str, str, str, int]]
    receiver: Callable[[WarningMessage], None] | None

    def __init__(self) -> None:
        self.filters, self.shown = _first_filters(), set[tuple[str, str, str, int]]()

    def add(self, made: _Filter, at_end: bool) -> None:
        others = [it for it in self.filters if not it.repeats(made)]
        if not at_end:
            self.replace([made] + others)
        else:
            self.replace(others + [made] if len(others) == len(self.filters) else self.filters)

    def replace(self, filters: list[_Filter]) -> None:
        self.filters = filters
        self.shown.clear()


_STATE = _State()


def simplefilter(
    action: str, category: type[Warning] = Warning, lineno: int = 0, append: bool = False
) -> None:
    _STATE.add(_Filter(action, category, lineno), append)


def filterwarnings(
    action: str,
    message: str = "",
    category: type[Warning] = Warning,
    module: str = "",
    lineno: int = 0,
    append: bool = False,
) -> None:
    made, texts, names = (
        _Filter(action, category, lineno),
        re.compile(message, re.IGNORECASE),
        re.compile(module),
    )
    made.message = lambda text: texts.match(text) is not None
    made.module = lambda name: names.match(name) is not None
    made.patterns = message, module
    _STATE.add(made, append)


def resetwarnings() -> None:
    _STATE.replace([])


def _format[M, C](
    message: M, category: C, filename: str, lineno: int, line: str | None = None
) -> str:
    source = _source_line(filename, lineno) if line is None else line.strip()
    text = f"{filename}:{lineno}: {category.__name__}: {message}\n"
    return text + (f"  {source}\n" if source else "")


formatwarning = assignable(_format)


def _show[M, C, F](
    message: M, category: C, filename: str, lineno: int, file: F = None, line: str | None = None
) -> None:
    text = formatwarning(message, category, filename, lineno, line)
    try:
        print(text, end="", file=sys.stderr if file is None else file)
    except OSError:
        pass


showwarning = assignable(_show)


def _issue(message: Warning, filename: str, lineno: int, module: str) -> None:
    action = "default"
    for candidate in _STATE.filters:
        if candidate.takes(message, module, lineno):
            action = candidate.action
            break
    if action == "error":
        raise message
    key = module, str(message), type_name(message), lineno if action == "default" else 0
    if action == "ignore" or action != "always" and key in _STATE.shown:
        return
    if action != "always":
        _STATE.shown.add(key)
    receiver = _STATE.receiver
    if receiver is not None:
        receiver(WarningMessage(message, filename, lineno))
    else:
        showwarning(message, type(message), filename, lineno, None, None)


def _warn_at[M, C](site: int, message: M, category: C) -> None:
    filename, module = file_and_module(site) if site else ("sys", "sys")
    _issue(_instance(message, category), filename, site_line(site) if site else 1, module)


def _instance[M, C](message: M, category: C) -> Warning:
    if isinstance(message, Warning):
        return message
    elif category is None:
        return UserWarning(message)
    else:
        return category(message)


@overload
def warn[M, C, S](
    message: M, category: C = None, stacklevel: Literal[1] = 1, source: S = None
) -> None:
    _warn_at(calling_site(), message, category)


@overload
def warn[M, C, S](message: M, category: C = None, stacklevel: int = 1, source: S = None) -> None:
    _warn_at(site_above(max(stacklevel, 1) - 1), message, category)


def warn_explicit[M, C](
    message: M, category: C, filename: str, lineno: int, module: str | None = None
) -> None:
    name = module or filename.removesuffix(".py") or "<unknown>"
    # It is given no registry, so nothing is remembered.
    shown, _STATE.shown = _STATE.shown, set[tuple[str, str, str, int]]()
    try:
        _issue(_instance(message, category), filename, lineno, name)
    finally:
        _STATE.shown = shown


class catch_warnings[L]:
    """`L` is what it gives: the list of a recording, or None."""

    _log: L
    _added: _Filter | None
    _at_end: bool
    _restore: Callable[[], None] | None

    @overload
    def __new__[Ks](*, record: Literal[True], **options: Ks) -> Auto:
        return _catching(list[WarningMessage](), **options)

    @overload
    def __new__[Ks](*, record: Literal[False] = False, **options: Ks) -> Auto:
        return _catching(None, **options)

    def __enter__(self) -> L:
        if self._restore is not None:
            raise_runtime_error("Cannot enter catch_warnings() twice")
        filters, receiver, show, log = _STATE.filters, _STATE.receiver, showwarning, self._log

        def restore() -> None:
            _STATE.replace(filters)
            _STATE.receiver = receiver
            if is_assigned("showwarning"):
                warnings.showwarning = show

        self._restore = restore
        _STATE.replace(filters)
        if (added := self._added) is not None:
            _STATE.add(added, self._at_end)
        if log is not None:
            _STATE.receiver = log.append
        return log

    def __exit__[K, E, T](self, kind: K, error: E, trace: T) -> None:
        if (restore := self._restore) is not None:
            restore()


def _catching[L](
    log: L,
    *,
    action: str | None = None,
    category: type[Warning] = Warning,
    lineno: int = 0,
    append: bool = False,
) -> catch_warnings[L]:
    made = blank(catch_warnings[L])
    made._log, made._at_end = log, append
    made._added = None if action is None else _Filter(action, category, lineno)
    return made
