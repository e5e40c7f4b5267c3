"""Records from lines."""

from __future__ import annotations

from _builtins.mixins import IteratorMethods
from _builtins.str_builder import StrBuilder
from _csv.dialects import QUOTE_NONE, QUOTE_NONNUMERIC, Error, Format, point_of
from _intrinsics import Word, inline, named, type_name, unlikely

# Where the parser is.
_BETWEEN_RECORDS = 0
_BETWEEN_FIELDS = 1
_PLAIN = 2
_ESCAPED = 3
_PAST_ESCAPED_BREAK = 4
_QUOTED = 5
_ESCAPED_IN_QUOTES = 6
_PAST_QUOTE = 7
_PAST_BREAK = 8

_LINE_END = -2


class Limits:
    field_size: int

    def __init__(self) -> None:
        self.field_size = 128 * 1024


LIMITS = Limits()


class Parser:
    format: Format
    delimiter: Word
    quote: Word
    escape: Word
    state: Word
    fields: list[str]
    field: StrBuilder
    length: Word

    def __init__(self, format: Format) -> None:
        if format.quoting == QUOTE_NONNUMERIC:
            raise NotImplementedError(
                "postc cannot read with QUOTE_NONNUMERIC; call float() on the fields"
            )
        self.format, self.delimiter, self.escape = (
            format,
            ord(format.delimiter),
            point_of(format.escapechar),
        )
        self.quote = -1 if format.quoting == QUOTE_NONE else point_of(format.quotechar)
        self.field, self.fields = StrBuilder(), []

    def begin(self) -> None:
        self.state, self.field._size, self.length = _BETWEEN_RECORDS, 0, 0
        self.fields = list[str]._with_capacity(len(self.fields))

    def _add(self, point: int, state: int) -> None:
        if unlikely(self.length >= LIMITS.field_size):
            raise Error(f"field larger than field limit ({LIMITS.field_size})")
        self.field.add_point(0x0A if point == _LINE_END else point)
        self.length += 1
        self.state = state

    def end_field(self, state: int) -> None:
        self.fields.append(self.field.finish())
        self.state, self.field._size, self.length = state, 0, 0

    def _take_plain_fields(self, line: str, at: int) -> int:
        """Those that are next and need no rule. Gives where the rest begins."""
        delimiter, quote, escape, start = self.delimiter, self.quote, self.escape, at
        if (
            max(delimiter, quote, escape) >= 0x80
            or self.format.skipinitialspace
            or line._size > LIMITS.field_size
        ):
            return at
        while at < line._size:
            byte = line._byte(at)
            if byte == quote or byte == escape or unlikely(byte <= 0x0D) and byte in (0x0A, 0x0D):
                break
            at += 1
            if byte == delimiter:
                self.fields.append(line._slice(start, at - 1))
                self.state, start = _BETWEEN_FIELDS, at
        if at > start and (at == line._size or line._byte(at) in (0x0A, 0x0D)):
            self.fields.append(line._slice(start, at))
            self.state, start = _PAST_BREAK, at
        return start

    def feed(self, line: str) -> bool:
        """Whether the record is whole."""
        at = 0
        while at < line._size:
            if (
                self.state <= _BETWEEN_FIELDS
                and (at := self._take_plain_fields(line, at)) == line._size
            ):
                break
            self._step(line._point(at))
            at = line._after(at)
        self._step(_LINE_END)
        return self.state == _BETWEEN_RECORDS

    @inline
    def _step(self, point: int) -> None:
        state, is_end = self.state, point == _LINE_END
        is_break = is_end or point == 0x0A or point == 0x0D
        after_break = _BETWEEN_RECORDS if is_end else _PAST_BREAK
        if state == _QUOTED:
            if point == self.escape:
                self.state = _ESCAPED_IN_QUOTES
            elif point == self.quote:
                self.state = _PAST_QUOTE if self.format.doublequote else _PLAIN
            elif not is_end:
                self._add(point, _QUOTED)
        elif state == _ESCAPED:
            self._add(point, _PAST_ESCAPED_BREAK if is_break and not is_end else _PLAIN)
        elif state == _ESCAPED_IN_QUOTES or state == _PAST_QUOTE and point == self.quote:
            self._add(point, _QUOTED)
        elif state == _PAST_BREAK or state == _BETWEEN_RECORDS and is_break:
            if not is_break:
                raise Error(
                    "new-line character seen in unquoted field - "
                    "do you need to open the file in universal-newline mode?"
                )
            self.state = after_break
        elif is_break:
            if state != _PAST_ESCAPED_BREAK or not is_end:
                self.end_field(after_break)
        elif state <= _BETWEEN_FIELDS and point == self.quote:
            self.state = _QUOTED
        elif state != _PAST_QUOTE and point == self.escape:
            self.state = _ESCAPED
        elif state <= _BETWEEN_FIELDS and point == 0x20 and self.format.skipinitialspace:
            self.state = _BETWEEN_FIELDS
        elif point == self.delimiter:
            self.end_field(_BETWEEN_FIELDS)
        elif state == _PAST_QUOTE and self.format.strict:
            raise Error(f"'{self.format.delimiter}' expected after '{self.format.quotechar}'")
        else:
            self._add(point, state if state == _PAST_ESCAPED_BREAK else _PLAIN)

    def finish(self) -> bool:
        """Whether the input ended inside a record."""
        if self.length == 0 and self.state != _QUOTED:
            return False
        if self.format.strict:
            raise Error("unexpected end of data")
        self.end_field(_BETWEEN_RECORDS)
        return True


@named("reader")
class Reader[I](IteratorMethods):
    dialect: Format
    line_num: int
    _lines: I
    _parser: Parser

    def __init__(self, lines: I, format: Format) -> None:
        self._lines, self.dialect, self._parser = lines, format, Parser(format)

    def __advance__(self) -> bool:
        self._parser.begin()
        while self._lines.__advance__():
            line = self._lines.__current__()
            if isinstance(line, str):
                self.line_num += 1
                if self._parser.feed(line):
                    return True
            else:
                raise Error(
                    f"iterator should return strings, not {type_name(line)} "
                    "(the file should be opened in text mode)"
                )
        return self._parser.finish()

    def __current__(self) -> list[str]:
        return self._parser.fields
