"""Levels, records, and their text."""

from __future__ import annotations

from os import getpid
from time import localtime, strftime, struct_time, time
from typing import Any, Callable

from _builtins.checks import raise_value_error
from _builtins.handling import chain_of, link_text, summary_of
from _intrinsics import compact, overridable
from _runtime.exceptions import traceback_text
from _types.open_record import OpenRecord

NOTSET = 0
DEBUG = 10
INFO = 20
WARNING = 30
ERROR = 40
CRITICAL = 50

_NAMES = {50: "CRITICAL", 40: "ERROR", 30: "WARNING", 20: "INFO", 10: "DEBUG", 0: "NOTSET"}
LEVELS = {
    "CRITICAL": 50,
    "FATAL": 50,
    "ERROR": 40,
    "WARN": 30,
    "WARNING": 30,
    "INFO": 20,
    "DEBUG": 10,
    "NOTSET": 0,
}
_UNKNOWN = ["pathname", "filename", "module", "lineno", "funcName", "thread", "relativeCreated"]


def addLevelName(level: int, levelName: str) -> None:
    _NAMES[level], LEVELS[levelName] = levelName, level


def name_of_level(level: int) -> str:
    return _NAMES.get(level) or f"Level {level}"


def level_number(level: int | str) -> int:
    if isinstance(level, str) and level not in LEVELS:
        raise_value_error(f"Unknown level: {level!r}")
    return LEVELS[level] if isinstance(level, str) else level


class LogRecord(OpenRecord):
    def _fill(self, name: str, level: int, msg: Any, args: tuple[Any, ...], error: Any) -> None:
        now = time()
        self._set("name", name)
        self._set("msg", msg)
        self._set(
            "args", args[0] if len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        )
        self._set("levelname", name_of_level(level))
        self._set("levelno", level)
        self._set("exc_info", error)
        self._set("exc_text", None)
        self._set("stack_info", None)
        self._set("created", now)
        self._set("msecs", float(int(now % 1.0 * 1000.0)))
        self._set("threadName", "MainThread")
        self._set("processName", "MainProcess")
        self._set("process", getpid())

    def getMessage(self) -> str:
        text, args = str(self._get("msg")), self._get("args")
        return text % args if args else text


def error_text(error: BaseException) -> str:
    text = ""
    for link in reversed(chain_of(error)):
        lines = traceback_text(link)
        text += (link_text(link) if text else "") + (
            "Traceback (most recent call last):\n" if lines else ""
        )
        text += lines + summary_of(link)
    return text


@overridable
class Formatter:
    datefmt: str | None
    converter: Callable[[float], struct_time]
    _fmt: str
    _is_braced: bool
    _defaults: dict[str, Any]

    @compact
    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: dict[str, Any] | None = None,
    ) -> None:
        if style not in ("%", "{"):
            raise NotImplementedError("postc has the styles % and { only")
        self._is_braced, self.datefmt, self._defaults = style == "{", datefmt, defaults or {}
        self._fmt = fmt or ("{message}" if self._is_braced else "%(message)s")
        self.converter = lambda seconds: localtime(seconds)
        if validate and not self._is_braced and "%(" not in self._fmt:
            raise_value_error(f"Invalid format '{self._fmt}' for '%' style")
        for name in _UNKNOWN:
            if self._shows(name):
                raise NotImplementedError(f"a record of postc's has no {name}")

    def _shows(self, name: str) -> bool:
        if self._is_braced:
            return any("{" + name + end in self._fmt for end in "}:!")
        return f"%({name})" in self._fmt

    def usesTime(self) -> bool:
        return self._shows("asctime")

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        created: float = record._get("created")
        text = strftime(datefmt or "%Y-%m-%d %H:%M:%S", self.converter(created))
        return text if datefmt else f"{text},{int(record._get('msecs')):03d}"

    def formatException(self, ei: Any) -> str:
        return error_text(ei[1]).removesuffix("\n")

    def formatMessage(self, record: LogRecord) -> str:
        values = self._defaults.copy()
        for name in record._names():
            values[name] = record._get(name)
        try:
            return self._fmt.format_map(values) if self._is_braced else self._fmt % values
        except KeyError as error:
            raise ValueError(f"Formatting field not found in record: {error}") from error

    def format(self, record: LogRecord) -> str:
        record._set("message", record.getMessage())
        if self.usesTime():
            record._set("asctime", self.formatTime(record, self.datefmt))
        text = self.formatMessage(record)
        if record._get("exc_info") and not record._get("exc_text"):
            record._set("exc_text", self.formatException(record._get("exc_info")))
        trace = record._get("exc_text")
        return text.removesuffix("\n") + "\n" + str(trace) if trace else text
