"""Lines from records."""

from __future__ import annotations

from _builtins.str_builder import StrBuilder
from _csv.dialects import (
    QUOTE_ALL,
    QUOTE_NONE,
    QUOTE_NONNUMERIC,
    QUOTE_NOTNULL,
    QUOTE_STRINGS,
    Error,
    Format,
    point_of,
)
from _intrinsics import Auto, each, field_values, is_fixed_tuple, is_named_tuple, named


class Line(StrBuilder):
    format: Format
    count: int
    # Those that a field cannot hold as they are.
    specials: str
    highest: int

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
        self.highest = ord(max(self.specials))

    def field[T](self, value: T) -> None:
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
        if self.count != 0:
            self.add(format.delimiter)
        self.count += 1
        if not text and format.delimiter == " " and format.skipinitialspace:
            if format.quoting == QUOTE_NONE:
                raise Error(
                    "empty field must be quoted if delimiter is a space "
                    "and skipinitialspace is true"
                )
            is_quoted = True
        if any(ord(letter) <= self.highest and letter in self.specials for letter in text):
            text, is_quoted = self._protected(text, is_quoted)
        self.add(f"{format.quotechar}{text}{format.quotechar}" if is_quoted else text)

    def _protected(self, text: str, is_quoted: bool) -> tuple[str, bool]:
        format, made = self.format, StrBuilder()
        for letter in text:
            if letter not in self.specials:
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
            made.add(letter)
        return made.finish(), is_quoted

    def whole(self) -> str:
        if self.count != 0 and self._size == 0:
            if self.format.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            self.add(2 * (self.format.quotechar or ""))
        self.add(self.format.lineterminator)
        return self.finish()


@named("writer")
class Writer[F]:
    dialect: Format
    _file: F
    _line: Line

    def __init__(self, file: F, format: Format) -> None:
        self._file, self.dialect, self._line = file, format, Line(format)

    def writerow[R](self, row: R, /) -> Auto:
        line = self._line
        line._size = line.count = 0
        if is_named_tuple(row):
            return self.writerow(field_values(row, "all"))
        elif is_fixed_tuple(row):
            for value in each(row):
                line.field(value)
        else:
            for value in row:
                line.field(value)
        return self._file.write(line.whole())

    def writerows[R](self, rows: R, /) -> None:
        for row in rows:
            self.writerow(row)
