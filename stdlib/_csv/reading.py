"""Records from lines."""

from __future__ import annotations

from _builtins.mixins import IteratorMethods
from _builtins.str_builder import StrBuilder
from _csv.dialects import QUOTE_NONE, QUOTE_NONNUMERIC, Error, Format, point_of
from _intrinsics import Word, inline, named, outlined, same_type, type_name, unlikely, wrapping_add
from _runtime.text import span_find_either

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


@inline
def _is_line_end(line: str, at: int) -> bool:
    """Whether the break there, and any line feed after it, are all that is left."""
    return line._size - at <= 1 or line._size - at == 2 and line._byte(at + 1) == 0x0A


class Limits:
    field_size: int

    def __init__(self) -> None:
        self.field_size = 128 * 1024


LIMITS = Limits()


class Parser[T]:
    """`T` is str, or also float."""

    format: Format
    delimiter: Word
    quote: Word
    escape: Word
    state: Word
    fields: list[T]
    field: StrBuilder
    length: Word
    is_number: bool
    # The marks are ASCII, and no rule needs a look at each character.
    is_simple: bool

    def __init__(self, format: Format) -> None:
        if same_type(T, str) and format.quoting == QUOTE_NONNUMERIC:
            raise NotImplementedError(
                "postc reads numbers only if the call says `quoting=csv.QUOTE_NONNUMERIC`"
            )
        self.format, self.delimiter, self.escape = (
            format,
            ord(format.delimiter),
            point_of(format.escapechar),
        )
        self.quote = -1 if format.quoting == QUOTE_NONE else point_of(format.quotechar)
        self.field, self.fields = StrBuilder(), []
        self.is_simple = (
            max(self.delimiter, self.quote, self.escape) < 0x80
            and self.delimiter not in (0x0A, 0x0D, self.quote, self.escape)
            and self.quote not in (0x0A, 0x0D)
            and (self.escape < 0 or self.escape != self.quote)
            and not format.skipinitialspace
            and format.quoting != QUOTE_NONNUMERIC
        )

    def begin(self) -> None:
        self.state, self.field._size, self.length = _BETWEEN_RECORDS, 0, 0
        self.is_number = False
        self.fields = list[T]._with_capacity(len(self.fields))

    def _add(self, point: int, state: int) -> None:
        if unlikely(self.length >= LIMITS.field_size):
            raise Error(f"field larger than field limit ({LIMITS.field_size})")
        self.field.add_point(0x0A if point == _LINE_END else point)
        self.length += 1
        self.state = state

    def end_field(self, state: int) -> None:
        text = self.field.finish()
        if not same_type(T, str) and self.is_number:
            self.is_number = False
            self.fields.append(float(text))
        else:
            self.fields.append(text)
        self.state, self.field._size, self.length = state, 0, 0

    @inline
    def _quoted_end(self, line: str, at: int) -> int:
        quote, escape = self.quote, self.escape
        return span_find_either(line._raw(), at, line._size, quote, quote if escape < 0 else escape)

    def _take_whole_fields(self, line: str, start: int) -> int:
        """Those that are next and stand in the line as they are. Gives where the rest begins."""
        delimiter, quote, escape, size = self.delimiter, self.quote, self.escape, line._size
        while True:
            first = end = start
            if line._byte(start) == quote and start < size:
                first = wrapping_add(start, 1)
                end = self._quoted_end(line, first)
                if end == size or line._byte(end) != quote:
                    return start
                after = wrapping_add(end, 1)
            else:
                while (byte := line._byte(end)) != delimiter and byte != escape:
                    if unlikely(byte <= 0x0D) and (byte in (0x0A, 0x0D) or end == size):
                        break
                    end = wrapping_add(end, 1)
                after = end
            is_last = after == size or line._byte(after) in (0x0A, 0x0D)
            if after == start if is_last else line._byte(after) != delimiter:
                return start
            self.fields.append(line._slice(first, end))
            self.state = _PAST_BREAK if is_last else _BETWEEN_FIELDS
            if is_last:
                return size if _is_line_end(line, after) else after
            start = wrapping_add(after, 1)

    def feed(self, line: str) -> bool:
        """Whether the record is whole."""
        at, is_simple = 0, self.is_simple and self.length + line._size <= LIMITS.field_size
        while at < line._size:
            if is_simple and self.state <= _BETWEEN_FIELDS:
                at = self._take_whole_fields(line, at)
            elif is_simple and self.state == _QUOTED:
                end = self._quoted_end(line, at)
                self.field.add_span(line._raw(), at, end)
                self.length, at = self.length + line._distance(at, end), end
            if at < line._size:
                self._step(line._point(at))
                at = line._after(at)
        self._step(_LINE_END)
        return self.state == _BETWEEN_RECORDS

    @outlined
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
            self.is_number |= state <= _BETWEEN_FIELDS and self.format.quoting == QUOTE_NONNUMERIC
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
class Reader[I, T](IteratorMethods):
    dialect: Format
    line_num: int
    _lines: I
    _parser: Parser[T]

    def __init__(self, lines: I, format: Format, kind: type[T]) -> None:
        self._lines, self.dialect, self._parser = lines, format, Parser[T](format)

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

    def __current__(self) -> list[T]:
        return self._parser.fields
