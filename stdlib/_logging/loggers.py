"""The tree of loggers."""

from __future__ import annotations

import sys
from traceback import _stack_lines
from typing import Any

from _builtins.shutdown import SHUTDOWN, Step
from _intrinsics import blank, compact, mixin, overridable
from _logging.handlers import Filterer, Handler, LastResort
from _logging.records import (
    CRITICAL,
    DEBUG,
    ERROR,
    INFO,
    STARTED,
    WARNING,
    LogRecord,
    name_of_level,
)
from _runtime.exceptions import calling_site, site_above


@compact
def _error_parts[E](given: E) -> Any:
    """Apart, since it puts every class of exception in an `Any`."""
    if isinstance(given, tuple):
        return given
    else:
        error = given if isinstance(given, BaseException) else sys.exception() if given else None
        return None if error is None else (type(error), error, error.__traceback__)


def _site_at(stacklevel: int) -> int:
    """The outermost, if there are fewer."""
    level = min(max(stacklevel, 1), 128) - 1
    while level > 0 and site_above(level) == 0:
        level -= 1
    return site_above(level)


@mixin
class _Levels:
    """Needs `log`."""

    def debug[M, Ts, Ks](self, msg: M, *args: Ts, **options: Ks) -> None:
        self.log(DEBUG, msg, *args, **options)

    def info[M, Ts, Ks](self, msg: M, *args: Ts, **options: Ks) -> None:
        self.log(INFO, msg, *args, **options)

    def warning[M, Ts, Ks](self, msg: M, *args: Ts, **options: Ks) -> None:
        self.log(WARNING, msg, *args, **options)

    def error[M, Ts, Ks](self, msg: M, *args: Ts, **options: Ks) -> None:
        self.log(ERROR, msg, *args, **options)

    def critical[M, Ts, Ks](self, msg: M, *args: Ts, **options: Ks) -> None:
        self.log(CRITICAL, msg, *args, **options)

    def exception[M, Ts, E, Ks](self, msg: M, *args: Ts, exc_info: E = True, **options: Ks) -> None:
        self.log(ERROR, msg, *args, exc_info=exc_info, **options)

    def fatal[M, Ts, Ks](self, msg: M, *args: Ts, **options: Ks) -> None:
        self.log(CRITICAL, msg, *args, **options)


class Logger(_Levels, Filterer):
    name: str
    propagate: bool
    disabled: bool
    handlers: list[Handler]
    _parent: Logger | None
    # The count of loggers when that was found. A new one may come between.
    _found_among: int

    def __new__(name: str, level: int | str = 0) -> Logger:
        made = blank(Logger)
        Filterer.__init__(made, level)
        made.name, made.propagate, made.handlers, made._found_among = name, True, [], -1
        return made

    @property
    def parent(self) -> Logger | None:
        if 0 <= self._found_among != len(TREE.named):
            name = self.name.rpartition(".")[0]
            while name and name not in TREE.named:
                name = name.rpartition(".")[0]
            self._parent, self._found_among = TREE.named.get(name, TREE.root), len(TREE.named)
        return self._parent

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is TREE.root else self.name + "." + suffix)

    def getEffectiveLevel(self) -> int:
        parent = self.parent
        return self.level if self.level != 0 or parent is None else parent.getEffectiveLevel()

    def isEnabledFor(self, level: int) -> bool:
        return (
            not self.disabled and level > TREE.disabled_up_to and level >= self.getEffectiveLevel()
        )

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        if hdlr in self.handlers:
            self.handlers.remove(hdlr)

    def _audience(self) -> list[Handler]:
        parent = self.parent
        return self.handlers + (parent._audience() if self.propagate and parent is not None else [])

    def hasHandlers(self) -> bool:
        return len(self._audience()) > 0

    def handle(self, record: LogRecord) -> None:
        if not self.disabled and (passed := self._passed(record)) is not None:
            level: int = passed._get("levelno")
            for handler in self._audience() or [TREE.last_resort]:
                if level >= handler.level:
                    handler.handle(passed)

    @compact
    def _log(
        self,
        level: int,
        msg: Any,
        args: tuple[Any, ...],
        error: Any,
        extra: dict[str, Any] | None,
        site: int,
        stack: str | None,
    ) -> None:
        record = LogRecord()
        record._fill(self.name, level, msg, args, error, site)
        record._set("stack_info", stack)
        for name, value in (extra or {}).items():
            if name in ("message", "asctime") or record._has(name):
                raise KeyError(f"Attempt to overwrite {name!r} in LogRecord")
            record._set(name, value)
        self.handle(record)

    def log[M, Ts, E, S, L](
        self,
        level: int,
        msg: M,
        *args: Ts,
        exc_info: E = None,
        extra: dict[str, Any] | None = None,
        stack_info: S = None,
        stacklevel: L = None,
    ) -> None:
        if self.isEnabledFor(level):
            error = None if exc_info is None else _error_parts(exc_info)
            site = calling_site() if stacklevel is None else _site_at(stacklevel)
            stack: str | None = None
            if stack_info is not None and stack_info:
                lines = _stack_lines(0 if stacklevel is None else max(stacklevel - 1, 0))
                stack = "Stack (most recent call last):\n" + "".join(lines).removesuffix("\n")
            self._log(level, msg, tuple[Any, ...](args), error, extra, site, stack)

    def __repr__(self) -> str:
        level = name_of_level(self.getEffectiveLevel())
        return f"<{'Root' * (self is TREE.root)}Logger {self.name} ({level})>"


@overridable
class LoggerAdapter(_Levels):
    logger: Logger
    extra: Any

    def __init__(self, logger: Logger, extra: Any = None) -> None:
        self.logger, self.extra = logger, extra

    @property
    def name(self) -> str:
        return self.logger.name

    def process(self, msg: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        kwargs["extra"] = self.extra
        return msg, kwargs

    def log[M, Ts, Ks](self, level: int, msg: M, *args: Ts, **options: Ks) -> None:
        if self.isEnabledFor(level):
            text, given = self.process(msg, dict[str, Any](**options))
            extra = given.get("extra")
            self.logger.log(
                level,
                text,
                *args,
                exc_info=given.get("exc_info"),
                extra=None if extra is None else {str(name): extra[name] for name in extra},
                stack_info=bool(given.get("stack_info")),
                stacklevel=int(given.get("stacklevel", 1)),
            )

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: int | str) -> None:
        self.logger.setLevel(level)

    def getEffectiveLevel(self) -> int:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> bool:
        return self.logger.hasHandlers()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({name_of_level(self.getEffectiveLevel())})>"


class Tree(Step):
    root: Logger
    named: dict[str, Logger]
    disabled_up_to: int
    last_resort: Handler
    _started: float  # to read it starts the clock of `relativeCreated`

    def __init__(self) -> None:
        self.root, self.named, self.last_resort = Logger("root", WARNING), {}, LastResort()
        self.last_resort.level, self._started = WARNING, STARTED
        SHUTDOWN.logging = self

    @compact
    def run(self) -> None:
        handlers = dict[int, Handler]()
        for logger in [self.root] + list(self.named.values()):
            for handler in logger.handlers:
                handlers[handler._number] = handler
        while handlers:
            handler = handlers.pop(max(handlers))
            try:
                handler.flush()
                handler.close()
            except (OSError, ValueError):
                pass


TREE = Tree()


@compact
def getLogger(name: str | None = None) -> Logger:
    if not name or name == "root":
        return TREE.root
    if name not in TREE.named:
        made = TREE.named[name] = Logger(name)
        made._found_among = 0
    return TREE.named[name]
