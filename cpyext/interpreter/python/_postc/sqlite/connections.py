"""Connections, with their transactions and the cache of statements."""

from __future__ import annotations

import posix
import time
from _thread import get_ident
from _weakref import ref
from typing import Any

from _postc_sqlite import Database

from _postc import calls
from _postc.sqlite import errors
from _postc.sqlite.blobs import Blob
from _postc.sqlite.cursors import Cursor, Statement
from _postc.sqlite.errors import OperationalError, ProgrammingError

LEGACY_TRANSACTION_CONTROL = -1
_SCALAR, _AGGREGATE, _WINDOW = range(3)
_DETERMINISTIC, _BUSY, _LOCKED = 0x800, 5, 6
# The options of `sqlite3_db_config` that are switches.
_SWITCHES = range(1002, 1018)


def _level(value: Any) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str):
        raise TypeError("isolation_level must be str or None")
    if "\0" in value:
        raise ValueError("embedded null character")
    if not value.isascii() or str.upper(value) not in ("", "DEFERRED", "IMMEDIATE", "EXCLUSIVE"):
        raise ValueError(
            "isolation_level string must be '', 'DEFERRED', 'IMMEDIATE', or 'EXCLUSIVE'"
        )
    return str.upper(value)


def _mode(value: Any) -> Any:
    if not isinstance(value, bool) and not (isinstance(value, int) and value == -1):
        raise ValueError("autocommit must be True, False, or sqlite3.LEGACY_TRANSACTION_CONTROL")
    return value


class Connection(calls.Unpicklable):
    __module__ = "sqlite3"
    _database: Any = None
    _thread: int | None = None
    _is_made = False

    def __init__(
        self,
        database: Any,
        timeout: float = 5.0,
        detect_types: int = 0,
        isolation_level: str | None = "",
        check_same_thread: bool = True,
        factory: Any = None,
        cached_statements: int = 128,
        uri: bool = False,
        *,
        autocommit: Any = LEGACY_TRANSACTION_CONTROL,
    ) -> None:
        path, self._level, self._mode = (
            posix._encoded(database),
            _level(isolation_level),
            _mode(autocommit),
        )
        self._is_made, self._database = False, None
        self._statements: dict[str, Statement] = {}
        self._blobs: set[Any] = set()
        self._detects, self._most_kept = calls.c_int(detect_types), calls.c_int(cached_statements)
        self._thread = get_ident() if check_same_thread else None
        self.row_factory: Any = None
        self.text_factory: Any = str
        self._database = Database(path, uri, int(min(timeout * 1000, 2**31 - 1)))
        self._is_made = True
        if self._mode is False:
            self._run(b"BEGIN")

    def _check_thread(self) -> None:
        if self._thread is not None and self._thread != get_ident():
            raise ProgrammingError(
                "SQLite objects created in a thread can only be used in that same thread. The "
                f"object was created in thread id {self._thread} and this is thread id "
                f"{get_ident()}."
            )

    def _handle(self) -> Any:
        if not self._is_made:
            raise ProgrammingError("Base Connection.__init__ not called.")
        if self._database is None:
            raise ProgrammingError("Cannot operate on a closed database.")
        return self._database

    def _open(self) -> Any:
        self._check_thread()
        return self._database or self._handle()

    def _take(self, sql: str, caller: str) -> Statement:
        """It leaves the cache while it is in use."""
        kept = self._statements.pop(sql, None) if type(sql) is str else None
        return kept or Statement(self._open(), sql, caller)

    def _keep(self, statement: Statement) -> None:
        if self._database is not None and type(statement.sql) is str:
            self._statements[statement.sql] = statement
            if len(self._statements) > self._most_kept:
                self._statements.pop(next(iter(self._statements)), None)

    def _run(self, script: bytes) -> None:
        at = 0
        while at < len(script):
            handle, at = self._handle().prepare(script, at)
            while handle.step():
                pass

    def __call__(self, sql: str, /) -> Statement:
        return Statement(self._open(), sql, "Connection() argument")

    def close(self) -> None:
        self._check_thread()
        if self._is_made and self._database is None:
            return
        database = self._handle()
        for blob in filter(lambda it: it is not None, [each() for each in [*self._blobs]]):
            blob._handle = None
        self._statements.clear()
        try:
            if self._mode is False and database.in_transaction():
                self._run(b"ROLLBACK")
        finally:
            self._database = None
            database.close()

    def __del__(self) -> None:
        if self._database is not None:
            self._thread = None
            Connection.close(self)

    # Transactions.

    def _is_legacy(self) -> bool:
        return not isinstance(self._mode, bool)

    def _begin_implicitly(self) -> None:
        if self._is_legacy() and self._level is not None and not self._open().in_transaction():
            self._run(f"BEGIN {self._level}".encode())

    def _commit_implicitly(self) -> None:
        if self._is_legacy():
            self._end(b"COMMIT")

    def _end(self, verb: bytes) -> None:
        is_within = self._open().in_transaction()
        if self._mode is False:
            self._run(verb)
            self._run(b"BEGIN")
        elif self._is_legacy() and is_within:
            self._run(verb)

    def commit(self) -> None:
        self._end(b"COMMIT")

    def rollback(self) -> None:
        self._end(b"ROLLBACK")

    def __enter__(self) -> Connection:
        self._handle()
        return self

    def __exit__(self, kind: Any, error: Any, trace: Any, /) -> Any:
        if kind is not None:
            self._end(b"ROLLBACK")
            return False
        try:
            self._end(b"COMMIT")
        except BaseException:
            self._end(b"ROLLBACK")
            raise
        return False

    @property
    def in_transaction(self) -> bool:
        return self._handle().in_transaction()

    @property
    def total_changes(self) -> int:
        return self._handle().total_changes()

    @property
    def isolation_level(self) -> str | None:
        self._handle()
        return self._level

    @isolation_level.setter
    def isolation_level(self, value: str | None) -> None:
        self._level = _level(value)
        if value is None:
            self._end(b"COMMIT")

    @isolation_level.deleter
    def isolation_level(self) -> None:
        raise AttributeError("cannot delete attribute")

    @property
    def autocommit(self) -> Any:
        self._open()
        return self._mode

    @autocommit.setter
    def autocommit(self, value: Any) -> None:
        mode, is_within = _mode(value), self._open().in_transaction()
        self._mode = mode
        if mode is is_within:
            self._run(b"COMMIT" if mode else b"BEGIN")

    # Cursors and blobs.

    def cursor(self, factory: Any = Cursor) -> Cursor:
        self._open()
        if not issubclass(type(cursor := factory(self)), Cursor):
            raise TypeError(f"factory must return a cursor, not {type(cursor).__name__}")
        if self.row_factory is not None:
            cursor.row_factory = self.row_factory
        return cursor

    def execute(self, sql: str, parameters: Any = (), /) -> Cursor:
        return Connection.cursor(self).execute(sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> Cursor:
        return Connection.cursor(self).executemany(sql, parameters)

    def executescript(self, sql_script: str, /) -> Cursor:
        return Connection.cursor(self).executescript(sql_script)

    def blobopen(
        self, table: str, column: str, row: int, /, *, readonly: bool = False, name: str = "main"
    ) -> Blob:
        blob: Blob = object.__new__(Blob)
        blob._handle = self._open().open_blob(name, table, column, row, not readonly)
        blob._connection = self
        self._blobs.add(ref(blob, self._blobs.discard))
        return blob

    # Callbacks.

    def create_function(
        self, name: str, narg: int, func: Any, *, deterministic: bool = False
    ) -> None:
        if self._open().define(_SCALAR, name, narg, func, _DETERMINISTIC * bool(deterministic)):
            raise OperationalError("Error creating function")

    def create_aggregate(self, name: str, n_arg: int, aggregate_class: Any) -> None:
        if self._open().define(_AGGREGATE, name, n_arg, aggregate_class, 0):
            raise OperationalError("Error creating aggregate")

    def create_window_function(self, name: str, num_params: int, aggregate_class: Any, /) -> None:
        if self._open().define(_WINDOW, name, num_params, aggregate_class, 0):
            raise ProgrammingError("Error creating window function")

    def create_collation(self, name: str, callback: Any, /) -> None:
        database = self._open()
        if callback is not None and not callable(callback):
            raise TypeError("parameter must be callable")
        database.collate(name, callback)

    def set_authorizer(self, authorizer_callback: Any) -> None:
        self._open().set_authorizer(authorizer_callback)

    def set_progress_handler(self, progress_handler: Any, n: int) -> None:
        self._open().set_progress(progress_handler, n)

    def set_trace_callback(self, trace_callback: Any) -> None:
        self._open().set_tracer(trace_callback)

    # The database as a whole.

    def interrupt(self) -> None:
        self._handle().interrupt()

    def getlimit(self, category: int, /) -> int:
        return Connection.setlimit(self, category, -1)

    def setlimit(self, category: int, limit: int, /) -> int:
        if (before := self._open().limit(category, limit)) < 0:
            raise ProgrammingError("'category' is out of bounds")
        return before

    def _configure(self, op: int, wanted: int) -> bool:
        database = self._open()
        if calls.c_int(op) not in _SWITCHES:
            raise ValueError(f"unknown config 'op': {op}")
        return database.configure(op, wanted)

    def getconfig(self, op: int, /) -> bool:
        return self._configure(op, -1)

    def setconfig(self, op: int, enable: bool = True, /) -> None:
        if self._configure(op, bool(enable)) != bool(enable):
            raise OperationalError("Unable to set config")

    def iterdump(self) -> Any:
        from sqlite3.dump import _iterdump

        self._handle()
        return _iterdump(self)

    def serialize(self, *, name: str = "main") -> bytes:
        if (data := self._open().serialize(name)) is None:
            raise OperationalError(f"unable to serialize '{name}'")
        return data

    def deserialize(self, data: Any, /, *, name: str = "main") -> None:
        self._open().deserialize(name, bytes(calls.bytes_view(data)))

    def backup(
        self,
        target: Connection,
        *,
        pages: int = -1,
        progress: Any = None,
        name: str = "main",
        sleep: float = 0.25,
    ) -> None:
        def report(code: int, remaining: int, total: int) -> None:
            if progress is not None:
                progress(code, remaining, total)
            if code in (_BUSY, _LOCKED):
                time.sleep(sleep)

        if not isinstance(target, Connection):
            kind = type(target).__name__
            raise TypeError(f"backup() argument 'target' must be sqlite3.Connection, not {kind}")
        source, destination = self._open(), target._handle()
        if target is self:
            raise ValueError("target cannot be the same connection instance")
        if progress is not None and not callable(progress):
            raise TypeError("progress argument must be a callable")
        source.backup(destination, name, pages or -1, report)


Cursor._connection_class = Connection
for _name, _kind in errors.ALL.items():
    setattr(Connection, _name, _kind)
