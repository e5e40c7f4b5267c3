"""Filters, and the handlers that write to streams."""

from __future__ import annotations

import sys
from os.path import abspath
from typing import Any, Callable, TextIO

from _builtins.handling import report_of
from _builtins.opening import _open_text
from _intrinsics import has_attribute, has_threads, overridable
from _io.adapter import text_file
from _logging.records import Formatter, LogRecord, level_number
from _threading.locks import RLock


@overridable
class Filter:
    name: str

    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: LogRecord) -> Any:
        return not self.name or (str(record._get("name")) + ".").startswith(self.name + ".")


class Filterer:
    level: int
    filters: list[Any]
    _tests: list[Callable[[LogRecord], Any]]

    def __init__(self, level: int | str) -> None:
        self.level, self.filters, self._tests = level_number(level), [], []

    def setLevel(self, level: int | str) -> None:
        self.level = level_number(level)

    def addFilter[F](self, filter: F) -> None:
        if filter not in self.filters:
            self.filters.append(filter)
            self._tests.append(
                lambda record: (
                    filter.filter(record) if has_attribute(filter, "filter") else filter(record)
                )
            )

    def removeFilter[F](self, filter: F) -> None:
        if filter in self.filters:
            del self._tests[self.filters.index(filter)]
            self.filters.remove(filter)

    def _passed(self, record: LogRecord) -> LogRecord | None:
        for test in self._tests:
            verdict = test(record)
            if isinstance(verdict, LogRecord):
                record = verdict
            elif not verdict:
                return None
        return record


class _Made:
    count: int


_MADE = _Made()
_PLAIN = Formatter()


@overridable
class Handler(Filterer):
    name: str | None
    formatter: Formatter | None
    lock: RLock
    _number: int  # they are closed in the reverse order of these

    def __init__(self, level: int | str = 0) -> None:
        super().__init__(level)
        _MADE.count += 1
        self.lock, self._number = RLock(), _MADE.count

    def acquire(self) -> None:
        self.lock.acquire()

    def release(self) -> None:
        self.lock.release()

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def format(self, record: LogRecord) -> str:
        return (self.formatter or _PLAIN).format(record)

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record: LogRecord) -> None:
        if (passed := self._passed(record)) is None:
            return
        if has_threads():
            with self.lock:
                self.emit(passed)
        else:
            self.emit(passed)

    def handleError(self, record: LogRecord) -> None:
        error = sys.exception()
        text = "--- Logging error ---\n" + ("" if error is None else report_of(error))
        sys.stderr.write(
            f"{text}Message: {record._get('msg')!r}\nArguments: {record._get('args')}\n"
        )

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass


@overridable
class NullHandler(Handler):
    def emit(self, record: LogRecord) -> None:
        pass


@overridable
class StreamHandler(Handler):
    stream: TextIO | None
    terminator: str

    def __init__[S](self, stream: S = None) -> None:
        super().__init__()
        self.stream, self.terminator = text_file(sys.stderr if stream is None else stream), "\n"

    def setStream[S](self, stream: S) -> TextIO | None:
        previous, wanted = self.stream, text_file(stream)
        if wanted is previous:
            return None
        self.flush()
        self.stream = wanted
        return previous

    def _ready(self, record: LogRecord) -> TextIO | None:
        return self.stream

    def emit(self, record: LogRecord) -> None:
        try:
            if (stream := self._ready(record)) is not None:
                stream.write(self.format(record) + self.terminator)
                self.flush()
        except RecursionError:
            raise
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        if (stream := self.stream) is not None:
            stream.flush()


class LastResort(StreamHandler):
    def _ready(self, record: LogRecord) -> TextIO | None:
        self.stream = text_file(sys.stderr)
        return self.stream


@overridable
class FileHandler(StreamHandler):
    baseFilename: str
    mode: str
    encoding: str | None
    errors: str | None
    _is_closed: bool

    def __init__[P](
        self,
        filename: P,
        mode: str = "a",
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        super().__init__()
        self.baseFilename, self.mode, self.encoding, self.errors = (
            abspath(filename),
            mode,
            encoding,
            errors,
        )
        self.stream = None
        if not delay:
            self._open()

    def _open(self) -> TextIO | None:
        # To open it again would empty it.
        if self.stream is None and not (self._is_closed and self.mode == "w"):
            self.stream = _open_text(
                TextIO, self.baseFilename, self.mode, -1, self.encoding, self.errors, None, True
            )
        return self.stream

    def _ready(self, record: LogRecord) -> TextIO | None:
        return self._open()

    def _shut(self) -> None:
        stream, self.stream = self.stream, None
        if stream is not None:
            stream.close()

    def close(self) -> None:
        with self.lock:
            self._is_closed = True
            self._shut()
