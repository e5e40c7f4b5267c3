"""Loggers, handlers, filters and formatters. A record's attributes are `Any`."""

# ruff: noqa: F401

from __future__ import annotations

from typing import overload
from warnings import _STATE as _WARNINGS
from warnings import WarningMessage, formatwarning

from _builtins.checks import raise_value_error
from _intrinsics import compact
from _logging.handlers import FileHandler, Filter, Handler, NullHandler, StreamHandler
from _logging.loggers import TREE, Logger, LoggerAdapter, getLogger
from _logging.records import (
    CRITICAL,
    DEBUG,
    ERROR,
    INFO,
    LEVELS,
    NOTSET,
    WARNING,
    Formatter,
    LogRecord,
    addLevelName,
    makeLogRecord,
    name_of_level,
)

FATAL = CRITICAL
WARN = WARNING
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"

root = TREE.root


@overload
def getLevelName(level: int) -> str:
    return name_of_level(level)


@overload
def getLevelName(level: str) -> int | str:
    return LEVELS.get(level, "Level " + level)


def getLevelNamesMapping() -> dict[str, int]:
    return LEVELS.copy()


def disable(level: int = CRITICAL) -> None:
    TREE.disabled_up_to = level


def shutdown() -> None:
    TREE.run()


def captureWarnings(capture: bool) -> None:
    _WARNINGS.receiver = _log_warning if capture else None


def _log_warning(it: WarningMessage) -> None:
    logger = getLogger("py.warnings")
    if not logger.handlers:
        logger.addHandler(NullHandler())
    logger.warning(formatwarning(it.message, it.category, it.filename, it.lineno, None))


@compact
def basicConfig[P, S, H](
    *,
    filename: P = None,
    filemode: str = "a",
    format: str | None = None,
    datefmt: str | None = None,
    style: str = "%",
    level: int | str | None = None,
    stream: S = None,
    handlers: H = None,
    force: bool = False,
    encoding: str | None = None,
    errors: str | None = "backslashreplace",
) -> None:
    while force and root.handlers:
        root.handlers.pop(0).close()
    if root.handlers:
        return
    if handlers is not None and (stream is not None or filename is not None):
        raise_value_error("'stream' or 'filename' should not be specified together with 'handlers'")
    if stream is not None and filename is not None:
        raise_value_error("'stream' and 'filename' should not be specified together")
    chosen = list[Handler]()
    if handlers is not None:
        chosen.extend(handlers)
    elif filename is not None and filename:
        chosen.append(FileHandler(filename, filemode, encoding, False, errors))
    else:
        chosen.append(StreamHandler(stream))
    usual = "{levelname}:{name}:{message}" if style == "{" else BASIC_FORMAT
    formatter = Formatter(usual if format is None else format, datefmt, style)
    for handler in chosen:
        handler.formatter = handler.formatter or formatter
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)


def _configured() -> Logger:
    basicConfig()
    return root


def log[M, Ts, Ks](level: int, msg: M, *args: Ts, **options: Ks) -> None:
    _configured().log(level, msg, *args, **options)


def debug[M, Ts, Ks](msg: M, *args: Ts, **options: Ks) -> None:
    _configured().debug(msg, *args, **options)


def info[M, Ts, Ks](msg: M, *args: Ts, **options: Ks) -> None:
    _configured().info(msg, *args, **options)


def warning[M, Ts, Ks](msg: M, *args: Ts, **options: Ks) -> None:
    _configured().warning(msg, *args, **options)


def error[M, Ts, Ks](msg: M, *args: Ts, **options: Ks) -> None:
    _configured().error(msg, *args, **options)


def critical[M, Ts, Ks](msg: M, *args: Ts, **options: Ks) -> None:
    _configured().critical(msg, *args, **options)


def exception[M, Ts, Ks](msg: M, *args: Ts, **options: Ks) -> None:
    _configured().exception(msg, *args, **options)
