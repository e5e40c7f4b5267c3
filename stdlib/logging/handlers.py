"""Files that are set aside when they grow, and records that another thread writes."""

from __future__ import annotations

from os import replace
from os.path import exists, isfile
from typing import Any, TextIO

from _intrinsics import overridable
from _logging.handlers import FileHandler, Handler
from _logging.records import LogRecord
from _threading.threads import Thread


@overridable
class RotatingFileHandler(FileHandler):
    maxBytes: int
    backupCount: int
    delay: bool

    def __init__[P](
        self,
        filename: P,
        mode: str = "a",
        maxBytes: int = 0,
        backupCount: int = 0,
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        super().__init__(filename, "a" if maxBytes > 0 else mode, encoding, delay, errors)
        self.maxBytes, self.backupCount, self.delay = maxBytes, backupCount, delay

    def shouldRollover(self, record: LogRecord) -> bool:
        stream = self._open()
        if (
            stream is None
            or self.maxBytes <= 0
            or exists(self.baseFilename)
            and not isfile(self.baseFilename)
        ):
            return False
        return stream.seek(0, 2) + len(self.format(record)) + 1 >= self.maxBytes

    def doRollover(self) -> None:
        self._shut()
        for number in range(self.backupCount, 0, -1):
            newer = self.baseFilename + (f".{number - 1}" if number > 1 else "")
            if exists(newer):
                replace(newer, f"{self.baseFilename}.{number}")
        if not self.delay:
            self._open()

    def _ready(self, record: LogRecord) -> TextIO | None:
        if self.shouldRollover(record):
            self.doRollover()
        return self._open()


@overridable
class QueueHandler(Handler):
    queue: Any

    def __init__(self, queue: Any) -> None:
        super().__init__()
        self.queue = queue

    def prepare(self, record: LogRecord) -> LogRecord:
        """A copy with its text made, so that later changes to its arguments do not show."""
        text, made = self.format(record), LogRecord()
        for name in record._names():
            made._set(name, record._get(name))
        for name in ("args", "exc_info", "exc_text", "stack_info"):
            made._set(name, None)
        made._set("message", text)
        made._set("msg", text)
        return made

    def enqueue(self, record: LogRecord) -> None:
        self.queue.put_nowait(record)

    def emit(self, record: LogRecord) -> None:
        try:
            self.enqueue(self.prepare(record))
        except Exception:
            self.handleError(record)


@overridable
class QueueListener:
    queue: Any
    handlers: tuple[Handler, ...]
    respect_handler_level: bool
    _thread: Thread | None

    def __init__[Ts](self, queue: Any, *handlers: Ts, respect_handler_level: bool = False) -> None:
        self.queue, self.handlers = queue, tuple[Handler, ...](handlers)
        self.respect_handler_level = respect_handler_level

    def prepare(self, record: LogRecord) -> LogRecord:
        return record

    def handle(self, record: LogRecord) -> None:
        prepared = self.prepare(record)
        for handler in self.handlers:
            if not self.respect_handler_level or prepared._get("levelno") >= handler.level:
                handler.handle(prepared)

    def _monitor(self) -> None:
        while True:
            record = self.queue.get()
            if record is not None:
                self.handle(record)
            if hasattr(self.queue, "task_done"):
                self.queue.task_done()
            if record is None:
                return

    def start(self) -> None:
        thread = self._thread = Thread(target=self._monitor, daemon=True)
        thread.start()

    def stop(self) -> None:
        self.queue.put_nowait(None)
        thread, self._thread = self._thread, None
        if thread is not None:
            thread.join()
