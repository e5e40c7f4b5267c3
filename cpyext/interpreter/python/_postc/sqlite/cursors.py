"""Statements and cursors. A cursor stays a row ahead, so that the last one ends its statement."""

from __future__ import annotations

from typing import Any

from _postc import calls
from _postc.sqlite import values
from _postc.sqlite.errors import DataError, OperationalError, ProgrammingError

_LIMIT_SQL_LENGTH = 1


def encoded(database: Any, sql: Any, caller: str, null_error: Any) -> bytes:
    if not isinstance(sql, str):
        raise TypeError(f"{caller} must be str, not {type(sql).__name__}")
    if len(text := str.encode(sql)) > database.limit(_LIMIT_SQL_LENGTH, -1):
        raise DataError("query string is too large")
    if b"\0" in text:
        raise null_error
    return text


def _past_comments(text: bytes) -> bytes:
    while (text := text.lstrip(b" \t\f\n\r")).startswith((b"--", b"/*")):
        text = text[2:].partition(b"\n" if text[:1] == b"-" else b"*/")[2]
    return text


class Statement:
    __slots__ = ("changes_rows", "handle", "has_names", "parameters", "sql")

    def __init__(self, database: Any, sql: str, caller: str) -> None:
        text = encoded(
            database, sql, caller, ProgrammingError("the query contains a null character")
        )
        self.handle, end = database.prepare(text, 0)
        if _past_comments(text[end:]):
            raise ProgrammingError("You can only execute one statement at a time.")
        verbs = (b"insert", b"update", b"delete", b"replace")
        self.sql, self.changes_rows = sql, _past_comments(text)[:7].lower().startswith(verbs)
        self.parameters: list[str | None] = self.handle.parameters()
        self.has_names = any([name and name[0] != "?" for name in self.parameters])

    def _by_name(self, given: dict[str, Any], place: int, name: str | None) -> Any:
        if name is None:
            raise ProgrammingError(
                f"Binding {place} has no name, but you supplied a dictionary "
                "(which has only names)."
            )
        try:
            return given[name[1:]]
        except LookupError:
            raise ProgrammingError(
                f"You did not supply a value for binding parameter :{name[1:]}."
            ) from None

    def _by_place(self, given: Any) -> Any:
        if not hasattr(type(given), "__getitem__"):
            raise ProgrammingError("parameters are of unsupported type")
        if (count := len(given)) != len(self.parameters):
            raise ProgrammingError(
                "Incorrect number of bindings supplied. The current statement uses "
                f"{len(self.parameters)}, and there are {count} supplied."
            )
        for place, name in enumerate(self.parameters, 1) if self.has_names else ():
            if name and name[0] != "?":
                calls.warn(
                    f"Binding {place} ('{name}') is a named parameter, but you supplied a sequence "
                    "which requires nameless (qmark) placeholders. Starting with Python 3.14 an "
                    "sqlite3.ProgrammingError will be raised.",
                    DeprecationWarning,
                )
        return given if type(given) is tuple else tuple([given[at] for at in range(count)])

    def bind(self, given: Any) -> None:
        if isinstance(given, dict):
            items = tuple([self._by_name(given, *it) for it in enumerate(self.parameters, 1)])
        else:
            items = self._by_place(given)
        if not values.PLAIN.issuperset(map(type, items)):
            items = tuple([values.adapt(it, values.PrepareProtocol, it) for it in items])
        if (at := self.handle.bind(items)) is not None:
            kind = type(items[at]).__name__
            raise ProgrammingError(
                f"Error binding parameter {at + 1}: type '{kind}' is not supported"
            )


class Cursor(calls.Unpicklable):
    __module__ = "sqlite3"
    _connection_class: Any
    _connection: Any = None
    _statement: Any = None
    _description: Any = None
    _converters: Any = None
    _lastrowid: Any = None
    row_factory: Any = None
    _is_closed = _is_busy = False
    _rowcount, arraysize = -1, 1
    connection = property(lambda self: self._connection)
    description = property(lambda self: self._description)
    lastrowid = property(lambda self: self._lastrowid)
    rowcount = property(lambda self: self._rowcount)

    def __init__(self, connection: Any, /) -> None:
        if not isinstance(connection, self._connection_class):
            kind = type(connection).__name__
            raise TypeError(f"Cursor() argument 1 must be sqlite3.Connection, not {kind}")
        self._require_idle()
        connection._check_thread()
        self._connection, self._statement = connection, None

    def _require_idle(self) -> None:
        if self._is_busy:
            raise ProgrammingError("Recursive use of cursors not allowed.")

    def _database(self) -> Any:
        if self._connection is None:
            raise ProgrammingError("Base Cursor.__init__ not called.")
        if self._is_closed:
            raise ProgrammingError("Cannot operate on a closed cursor.")
        self._require_idle()
        return self._connection._open()

    def _release(self) -> None:
        if (statement := self._statement) is not None:
            self._statement = None
            statement.handle.reset()
            self._connection._keep(statement)

    def _describe(self, statement: Statement) -> None:
        columns, detects = statement.handle.columns(), self._connection._detects
        names = [name for name, _ in columns]
        if detects & values.PARSE_COLNAMES:
            names = [it.partition("[")[0].removesuffix(" ") if "[" in it else it for it in names]
        self._description = tuple([(name, *[None] * 6) for name in names]) or None
        found = (
            [values.converter_for(name, kind, detects) for name, kind in columns] if detects else []
        )
        self._converters = found if any(found) else None

    def _run(self, sql: str, rows: Any, caller: str) -> Cursor:
        database, is_many = self._database(), caller == "executemany"
        self._is_busy = True
        try:
            self._release()
            self._description = None
            self._statement = statement = self._connection._take(sql, caller + "() argument 1")
            if is_many and not statement.changes_rows:
                raise ProgrammingError("executemany() can only execute DML statements.")
            self._rowcount, has_row = 0 if statement.changes_rows else -1, False
            if statement.changes_rows:
                self._connection._begin_implicitly()
            for row in rows:
                statement.bind(row)
                has_row = statement.handle.step()
                if not is_many:
                    self._describe(statement)
                while has_row and is_many:
                    has_row = statement.handle.step()
                if statement.changes_rows and not has_row:
                    self._rowcount += database.changes()
            if not is_many:
                self._lastrowid = database.last_row()
            if not has_row:
                self._release()
        except BaseException:
            self._release()
            self._rowcount = -1
            raise
        finally:
            self._is_busy = False
        return self

    def execute(self, sql: str, parameters: Any = (), /) -> Cursor:
        return self._run(sql, (parameters,), "execute")

    def executemany(self, sql: str, seq_of_parameters: Any, /) -> Cursor:
        return self._run(sql, iter(seq_of_parameters), "executemany")

    def executescript(self, sql_script: str, /) -> Cursor:
        problem = ValueError("embedded null character")
        text = encoded(self._database(), sql_script, "executescript() argument", problem)
        self._connection._commit_implicitly()
        self._connection._run(text)
        return self

    def _text(self, data: bytes, at: int) -> Any:
        if (factory := self._connection.text_factory) is not str:
            return factory(data)
        try:
            return data.decode()
        except UnicodeDecodeError:
            place = (
                f"column '{self._description[at][0]}' with text '{data.decode('ascii', 'replace')}'"
            )
            raise OperationalError(f"Could not decode to UTF-8 {place}") from None

    def _row(self, handle: Any) -> Any:
        if self._converters is None and self._connection.text_factory is str:
            try:
                return handle.row(False)
            except UnicodeDecodeError:
                pass
        row = list(handle.row(True))
        for at, item in enumerate(row):
            if self._converters is not None and (convert := self._converters[at]) is not None:
                row[at] = None if (data := handle.bytes(at)) is None else convert(data)
            elif type(item) is tuple:
                row[at] = self._text(item[0], at)
        return tuple(row)

    def __iter__(self) -> Cursor:
        return self

    def _fetch(self, most: int) -> list[Any]:
        """All of them, if `most` is negative."""
        database, rows = self._database(), []
        while most != 0 and (statement := self._statement) is not None:
            self._is_busy = True
            try:
                row, has_more = self._row(statement.handle), False
                try:
                    has_more = statement.handle.step()
                finally:
                    if not has_more:
                        self._release()
            finally:
                self._is_busy = False
            if not has_more and statement.changes_rows:
                self._rowcount += database.changes()
            rows.append(row if self.row_factory is None else self.row_factory(self, row))
            most -= 1
        return rows

    def __next__(self) -> Any:
        for row in self._fetch(1):
            return row
        raise StopIteration

    def fetchone(self) -> Any:
        return (self._fetch(1) or [None])[0]

    def fetchmany(self, size: int | None = None) -> list[Any]:
        return self._fetch(calls.c_int(self.arraysize if size is None else size) or -1)

    def fetchall(self) -> list[Any]:
        return self._fetch(-1)

    def close(self) -> None:
        self._require_idle()
        if self._connection is None:
            raise ProgrammingError("Base Cursor.__init__ not called.")
        self._connection._open()
        self._release()
        self._is_closed = True

    def setinputsizes(self, sizes: Any, /) -> None:
        """The DB-API lets this do nothing."""

    def setoutputsize(self, size: Any, column: Any = None, /) -> None:
        """The DB-API lets this do nothing."""


values.Row._cursor_class = Cursor
