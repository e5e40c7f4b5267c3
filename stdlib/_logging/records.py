"""Levels, records, and their text."""

from __future__ import annotations

from os import getpid
from time import localtime, strftime, struct_time, time
from typing import Any, Callable

from _builtins.checks import raise_value_error
from _builtins.handling import report_of
from _builtins.tracebacks import file_and_module
from _intrinsics import compact, has_threads, names_word, overridable
from _runtime.exceptions import site_file, site_function, site_line
from _runtime.threads import thread_ident
from _threading.threads import current_thread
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
STARTED = time()


def addLevelName(level: int, levelName: str) -> None:
    _NAMES[level], LEVELS[levelName] = levelName, level


def name_of_level(level: int) -> str:
    return _NAMES.get(level) or f"Level {level}"


def level_number(level: int | str) -> int:
    if isinstance(level, str) and level not in LEVELS:
        raise_value_error(f"Unknown level: {level!r}")
    return LEVELS[level] if isinstance(level, str) else level


def _path_of(site: int) -> str:
    """A program that does not ask for the whole path is the same wherever it is built."""
    return file_and_module(site)[0] if names_word("pathname") else site_file(site)


class LogRecord(OpenRecord):
    @compact
    def _fill(
        self, name: Any, level: int, msg: Any, args: tuple[Any, ...], error: Any, site: int
    ) -> None:
        started, now = STARTED, time()
        path = _path_of(site) if site else "(unknown file)"
        filename = path[path.rfind("/") + 1 :]
        self._set("name", name)
        self._set("msg", msg)
        self._set(
            "args", args[0] if len(args) == 1 and isinstance(args[0], dict) and args[0] else args
        )
        self._set("levelname", name_of_level(level))
        self._set("levelno", level)
        self._set("pathname", path)
        self._set("filename", filename)
        self._set("module", filename.removesuffix(".py"))
        self._set("exc_info", error)
        self._set("exc_text", None)
        self._set("stack_info", None)
        self._set("lineno", site_line(site) if site else 0)
        self._set("funcName", site_function(site) if site else "(unknown function)")
        self._set("created", now)
        self._set("msecs", float(int(now % 1.0 * 1000.0)))
        self._set("relativeCreated", (now - started) * 1000.0)
        self._set("thread", thread_ident())
        self._set("threadName", current_thread().name if has_threads() else "MainThread")
        self._set("processName", "MainProcess")
        self._set("process", getpid())
        self._set("taskName", None)

    def getMessage(self) -> str:
        text, args = str(self._get("msg")), self._get("args")
        return text % args if args else text


def makeLogRecord[M](dict: M) -> LogRecord:
    record = LogRecord()
    record._fill(None, 0, "", tuple[Any, ...](), None, 0)
    for name in ("pathname", "filename", "module"):
        record._set(name, "")
    record._set("levelname", "Level None")
    record._set("levelno", None)
    record._set("funcName", None)
    for name, value in dict.items():
        record._set(name, value)
    return record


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
        return report_of(ei[1]).removesuffix("\n")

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
        for name in ("exc_text", "stack_info"):
            if trace := record._get(name):
                text = text.removesuffix("\n") + "\n" + str(trace)
        return text
