"""Files that are set aside when they grow."""

from __future__ import annotations

from os import replace
from os.path import exists, isfile
from typing import TextIO

from _intrinsics import overridable
from _logging.handlers import FileHandler
from _logging.records import LogRecord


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
