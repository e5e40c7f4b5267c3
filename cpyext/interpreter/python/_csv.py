"""`_csv`."""

from __future__ import annotations

from typing import Any

from _postc.calls import Unpicklable as _Unpicklable

__version__ = "1.0"
__doc__ = "CSV parsing and writing."
QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)
_DEFAULTS = {
    "delimiter": ",",
    "doublequote": True,
    "escapechar": None,
    "lineterminator": "\r\n",
    "quotechar": '"',
    "quoting": QUOTE_MINIMAL,
    "skipinitialspace": False,
    "strict": False,
}
_ABSENT: Any = object()
_dialects: dict[str, Dialect] = {}
_limit = 128 * 1024


class Error(Exception):
    pass


def _check_character(name: str, value: Any) -> None:
    is_optional = name != "delimiter"
    if value is None and is_optional:
        return
    if not isinstance(value, str):
        kinds = "string or None" if is_optional else "string"
        raise TypeError(f'"{name}" must be {kinds}, not {type(value).__name__}')
    if len(value) != 1:
        raise TypeError(f'"{name}" must be a 1-character string')


class Dialect(_Unpicklable):
    def __new__(cls, dialect: Any = None, **options: Any) -> Any:
        dialect = get_dialect(dialect) if isinstance(dialect, str) else dialect
        if isinstance(dialect, Dialect) and not options:
            return dialect
        for name in options.keys() - _DEFAULTS.keys():
            raise TypeError(f"'{name}' is an invalid keyword argument for this function")
        given = {name: getattr(dialect, name, _ABSENT) for name in _DEFAULTS} | options
        it: Any = {
            name: _DEFAULTS[name] if given[name] is _ABSENT else given[name] for name in given
        }
        for name in ("delimiter", "escapechar", "quotechar"):
            _check_character(name, it[name])
        for name in ("doublequote", "skipinitialspace", "strict"):
            it[name] = bool(it[name])
        if not isinstance(it["lineterminator"], str):
            raise TypeError('"lineterminator" must be a string')
        if type(it["quoting"]) is not int:
            raise TypeError('"quoting" must be an integer')
        if not QUOTE_MINIMAL <= it["quoting"] <= QUOTE_NOTNULL:
            raise TypeError('bad "quoting" value')
        if it["quotechar"] is None and given["quoting"] is _ABSENT:
            it["quoting"] = QUOTE_NONE
        if it["quotechar"] is None and it["quoting"] != QUOTE_NONE:
            raise TypeError("quotechar must be set if quoting enabled")
        self = object.__new__(cls)
        vars(self).update(it)
        return self

    def __setattr__(self, name: str, value: Any = None) -> None:
        raise AttributeError(f"attribute '{name}' of '_csv.Dialect' objects is not writable")

    __delattr__ = __setattr__


def register_dialect(name: str, dialect: Any = None, /, **options: Any) -> None:
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _dialects[name] = Dialect(dialect, **options)


def get_dialect(name: str) -> Dialect:
    if name not in _dialects:
        raise Error("unknown dialect")
    return _dialects[name]


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _dialects[name]


def list_dialects() -> list[str]:
    return list(_dialects)


def field_size_limit(new_limit: int = _ABSENT) -> int:
    global _limit
    if new_limit is not _ABSENT and type(new_limit) is not int:
        raise TypeError("limit must be an integer")
    before, _limit = _limit, _limit if new_limit is _ABSENT else new_limit
    return before


class _Party(_Unpicklable):
    __slots__ = ("_dialect",)
    _dialect: Any
    dialect = property(lambda self: self._dialect)

    def __new__(cls, *args: Any, **options: Any) -> Any:
        raise TypeError(f"cannot create '_csv.{cls.__name__}' instances")


def _first_of(line: str, start: int, *marks: str | None) -> int:
    end = len(line)
    for mark in marks:
        if mark is not None and (at := line.find(mark, start, end)) >= 0:
            end = at
    return end


class _Reader(_Party):
    """Reads a run of plain characters at a time. `_line` and `_at` are its place."""

    __slots__ = ("_at", "_line", "_lines", "line_num")
    _at: int
    _line: str
    _lines: Any
    line_num: int

    def __iter__(self) -> _Reader:
        return self

    def _advance(self) -> bool:
        if (line := next(self._lines, _ABSENT)) is _ABSENT:
            return False
        if not isinstance(line, str):
            kind = type(line).__name__
            raise Error(
                f"iterator should return strings, not {kind} "
                "(the file should be opened in text mode)"
            )
        self._line, self._at = line, 0
        self.line_num += 1
        return True

    def _continues(self) -> bool:
        """Within a field, at the end of a line."""
        if self._advance():
            return True
        if self._dialect.strict:
            raise Error("unexpected end of data")
        return False

    def _take_until(self, parts: list[str], *marks: str | None) -> str:
        """Passes the mark too, and gives it. The end of the line is an empty one."""
        end = _first_of(self._line, self._at, *marks)
        parts.append(self._line[self._at : end])
        self._at = end + 1
        return self._line[end : end + 1]

    def _take_escaped(self, parts: list[str]) -> str:
        escaped = self._line[self._at : self._at + 1]
        parts.append(escaped or "\n")
        self._at += 1
        return escaped

    def _take_quoted(self, parts: list[str]) -> bool:
        """False if the data ends first."""
        form, size = self._dialect, 0
        while size <= _limit:
            mark = self._take_until(parts, form.quotechar, form.escapechar)
            size += len(parts[-1])
            if mark == form.escapechar:
                mark = self._take_escaped(parts)
            elif mark:
                after = self._line[self._at : self._at + 1]
                if not form.doublequote or after in ("", "\r", "\n", form.delimiter):
                    break
                if after != mark and form.strict:
                    raise Error(f"'{form.delimiter}' expected after '{mark}'")
                self._take_escaped(parts)
                if after != mark:
                    break
            if not mark and not self._continues():
                return False
        return True

    def _take_plain(self, parts: list[str]) -> str:
        """Gives what ended the field."""
        form, is_open = self._dialect, False
        while True:
            mark = self._take_until(parts, form.delimiter, "\n", "\r", form.escapechar)
            if mark == form.escapechar:
                escaped = self._take_escaped(parts)
                is_open = escaped in ("\r", "\n")
                if escaped:
                    continue
            elif mark or not is_open:
                return mark
            if not self._continues():
                return ""

    def _field(self) -> tuple[Any, str]:
        form, line = self._dialect, self._line
        while form.skipinitialspace and line.startswith(" ", self._at):
            self._at += 1
        parts: list[str] = []
        is_quoted = form.quoting != QUOTE_NONE and line.startswith(form.quotechar, self._at)
        is_text = is_quoted or line[self._at : self._at + 1] == form.escapechar
        self._at += is_quoted
        mark = self._take_plain(parts) if not is_quoted or self._take_quoted(parts) else ""
        if len(text := "".join(parts)) > _limit:
            raise Error(f"field larger than field limit ({_limit})")
        return float(
            text
        ) if form.quoting == QUOTE_NONNUMERIC and text and not is_text else text, mark

    def __next__(self) -> list[Any]:
        if not self._advance():
            raise StopIteration
        form, body = self._dialect, self._line.rstrip("\r\n")
        is_simple = not form.skipinitialspace and form.quoting != QUOTE_NONNUMERIC
        if is_simple and len(body) <= _limit and form.delimiter not in "\r\n":
            if _first_of(body, 0, form.quotechar, form.escapechar, "\r", "\n") == len(body):
                return body.split(form.delimiter) if body else []
        row, mark = [], form.delimiter if body[:1] not in "\r\n" else ""
        while mark == form.delimiter:
            field, mark = self._field()
            row.append(field)
        if (mark or not row) and self._line[self._at :].strip("\r\n"):
            raise Error(
                "new-line character seen in unquoted field - "
                "do you need to open the file with newline=''?"
            )
        return row


def _is_number(value: Any) -> bool:
    return any([hasattr(type(value), name) for name in ("__index__", "__int__", "__float__")])


class _Writer(_Party):
    __slots__ = ("_special", "_write")
    _special: set[str]
    _write: Any

    def _field(self, value: Any) -> str:
        form = self._dialect
        text = value if isinstance(value, str) else "" if value is None else str(value)
        is_quoted = form.quoting != QUOTE_MINIMAL and (
            form.quoting == QUOTE_ALL
            or (form.quoting == QUOTE_STRINGS and isinstance(value, str))
            or (form.quoting == QUOTE_NOTNULL and value is not None)
            or (form.quoting == QUOTE_NONNUMERIC and not _is_number(value))
        )
        if not self._special.isdisjoint(text):
            changes = {}
            for mark in self._special.intersection(text):
                is_doubled = mark == form.quotechar and form.doublequote
                is_escaped = not is_doubled and mark in (form.quotechar, form.escapechar)
                if form.quoting == QUOTE_NONE or is_escaped:
                    if form.escapechar is None:
                        raise Error("need to escape, but no escapechar set")
                    changes[ord(mark)] = form.escapechar + mark
                else:
                    changes[ord(mark)], is_quoted = mark * (1 + is_doubled), True
            text = text.translate(changes)
        return form.quotechar + text + form.quotechar if is_quoted else text

    def writerow(self, row: Any, /) -> Any:
        form = self._dialect
        try:
            values = iter(row)
        except TypeError:
            raise Error(f"iterable expected, not {type(row).__name__}") from None
        if (fields := [self._field(value) for value in values]) == [""]:
            if form.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            fields = [form.quotechar * 2]
        return self._write(form.delimiter.join(fields) + form.lineterminator)

    def writerows(self, rows: Any, /) -> None:
        for row in rows:
            self.writerow(row)


Reader, Writer = _Reader, _Writer
Reader.__name__ = Reader.__qualname__ = "reader"
Writer.__name__ = Writer.__qualname__ = "writer"


def reader(csvfile: Any, /, dialect: Any = None, **options: Any) -> _Reader:
    made: _Reader = object.__new__(_Reader)
    made._lines, made._dialect, made.line_num = iter(csvfile), Dialect(dialect, **options), 0
    return made


def writer(csvfile: Any, /, dialect: Any = None, **options: Any) -> _Writer:
    if not callable(write := getattr(csvfile, "write", None)):
        raise TypeError('argument 1 must have a "write" method')
    made: _Writer = object.__new__(_Writer)
    made._write, made._dialect = write, (form := Dialect(dialect, **options))
    made._special = {form.delimiter, form.quotechar, form.escapechar, *form.lineterminator}
    return made
