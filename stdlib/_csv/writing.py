"""Lines from records."""

from __future__ import annotations

# So that a field or a file which is a Python object has its own members.
from typing import Any  # noqa: F401

from _builtins.buffer import Buffer
from _builtins.str_builder import StrBuilder
from _csv.dialects import (
    QUOTE_ALL,
    QUOTE_MINIMAL,
    QUOTE_NONE,
    QUOTE_NONNUMERIC,
    QUOTE_NOTNULL,
    QUOTE_STRINGS,
    Error,
    Format,
    point_of,
)
from _intrinsics import (
    Auto,
    Word,
    each,
    field_values,
    inline,
    is_fixed_tuple,
    is_named_tuple,
    is_union,
    named,
    same_type,
    unlikely,
    visit,
    wrapping_add,
)


class Line(StrBuilder):
    format: Format
    count: Word
    # Those that a field cannot hold as they are.
    specials: str
    # Which bytes may be part of those.
    is_special: Buffer[bool]
    # Only what has one of those is quoted, and no number has any.
    is_minimal: bool

    def __init__(self, format: Format) -> None:
        super().__init__()
        self.format = format
        self.specials = (
            format.delimiter
            + (format.quotechar or "")
            + (format.escapechar or "")
            + format.lineterminator
            + "\r\n"
        )
        self.is_special = Buffer[bool].filled(256, False)
        for offset in range(self.specials._size):
            self.is_special.set(self.specials._byte(offset), True)
        self.is_minimal = format.quoting == QUOTE_MINIMAL and not any(
            it in "0123456789+-.einfa" for it in self.specials
        )

    @inline
    def _separate(self) -> None:
        if self.count != 0:
            self.add_short(self.format.delimiter)
        self.count = wrapping_add(self.count, 1)

    @inline
    def _may_be_special(self, text: str) -> bool:
        is_special, found = self.is_special, False
        for offset in range(text._size):
            found |= is_special.get(text._byte(offset))
        return found

    def field[T](self, value: T) -> None:
        if is_union(value):
            return visit(value, type(None), _add_to, self)
        if same_type(T, int) or same_type(T, float):
            if self.is_minimal:
                self._separate()
                return self.add_int(value) if same_type(T, int) else self.add_float(value)
        quoting = self.format.quoting
        is_quoted = (
            quoting == QUOTE_ALL
            or quoting == QUOTE_NONNUMERIC
            and not isinstance(value, (int, float, complex))
            or quoting == QUOTE_STRINGS
            and isinstance(value, str)
            or quoting == QUOTE_NOTNULL
            and value is not None
        )
        self._add_field(
            "" if value is None else value[:] if isinstance(value, str) else str(value), is_quoted
        )

    def _add_field(self, text: str, is_quoted: bool) -> None:
        format = self.format
        self._separate()
        if unlikely(not text and format.skipinitialspace) and format.delimiter == " ":
            if format.quoting == QUOTE_NONE:
                raise Error(
                    "empty field must be quoted if delimiter is a space "
                    "and skipinitialspace is true"
                )
            is_quoted = True
        if self._may_be_special(text):
            text, is_quoted = self._protected(text, is_quoted)
        if is_quoted:
            self.add_short(format.quotechar or "")
        self.add(text)
        if is_quoted:
            self.add_short(format.quotechar or "")

    def _protected(self, text: str, is_quoted: bool) -> tuple[str, bool]:
        format, made = self.format, StrBuilder()
        for letter in text:
            if not self.is_special.get(letter._byte(0)) or letter not in self.specials:
                pass
            elif format.quoting == QUOTE_NONE or (
                not format.doublequote
                if letter == format.quotechar
                else letter == format.escapechar
            ):
                if format.escapechar is None:
                    raise Error("need to escape, but no escapechar set")
                made.add_point(point_of(format.escapechar))
            else:
                made.add(letter if letter == format.quotechar else "")
                is_quoted = True
            made.add_short(letter)
        return made.finish(), is_quoted

    def whole(self) -> str:
        if self.count != 0 and self._size == 0:
            if self.format.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            self.add(2 * (self.format.quotechar or ""))
        self.add(self.format.lineterminator)
        return self.finish()


def _add_to[T](value: T, line: Line) -> None:
    line.field(value)


@named("writer")
class Writer[F]:
    dialect: Format
    _file: F
    _line: Line

    def __init__(self, file: F, format: Format) -> None:
        self._file, self.dialect, self._line = file, format, Line(format)

    @inline
    def _begin(self) -> Line:
        line = self._line
        line._size = line.count = 0
        return line

    @inline
    def _end(self) -> Auto:
        return self._file.write(self._line.whole())

    def writerow[R](self, row: R, /) -> Auto:
        line = self._begin()
        if is_named_tuple(row):
            return self.writerow(field_values(row, "all"))
        elif is_fixed_tuple(row):
            for value in each(row):
                line.field(value)
        else:
            for value in row:
                line.field(value)
        return self._end()

    def writerows[R](self, rows: R, /) -> None:
        for row in rows:
            self.writerow(row)
