"""Decoding a file that comes in pieces, and finding the byte that a place in its text came from."""

from _intrinsics import cold, compact
from _runtime.numbers import is_big_endian
from _runtime.text import span_utf8_end, str_from_span

from _builtins.interrupts import require_room
from _builtins.codecs import _codec_name, _unit_size, _utf8_fault, decode

_UTF8_MARK = b"\xef\xbb\xbf"


class TextDecoder:
    codec: str  # with its byte order and without its mark
    errors: str
    newline: str | None
    width: int  # bytes in a code unit
    is_marked: bool  # a file starts with a byte order mark
    mark_is_next: bool
    source: bytes  # what the last text was made from, then what is held back for the next
    start: int  # where in that the text starts, after any mark
    end: int
    is_verbatim: bool  # the text has those very bytes

    @compact
    def __init__(self, codec: str, errors: str, newline: str | None) -> None:
        self.errors = errors
        self.newline = newline
        self.width = _unit_size(codec)
        self.is_marked = codec == "utf-8-sig" or codec == "utf-16" or codec == "utf-32"
        self.codec = "utf-8" if codec == "utf-8-sig" else "cp1252" if codec == "charmap" else codec
        if self.is_marked and self.width > 1:
            self.codec += "-be" if is_big_endian() else "-le"
        self.reset(True)

    def reset(self, is_at_start: bool) -> None:
        self.mark_is_next = self.is_marked and is_at_start
        self.source = b""
        self.start = self.end = 0

    def feed(self, piece: bytes, is_last: bool) -> str:
        data = piece if self.end == len(self.source) else self.source[self.end :] + piece
        start = self._mark_size(data) if self.mark_is_next else 0
        end = len(data)
        if not is_last:
            end = max(self._boundary(data, end), start)
            # A line feed may follow a carriage return, and the two may be one line end.
            if self.newline != "\n" and self.newline != "\r" and end > start:
                end -= self.width if self._unit(data, end - self.width) == 13 else 0
        text = self._text(data, start, end, self.errors)
        self.source = data
        self.start = start
        self.end = end
        return text

    def offset_of(self, size: int) -> int:
        """Where in the source the first `size` bytes of the last text end."""
        if size == 0:
            return 0
        if self.is_verbatim:
            return self.start + size
        errors = "replace" if self.errors == "strict" else self.errors
        low = self.start
        high = self.end
        while low < high:
            middle = (low + high + 1) >> 1
            text = self._text(self.source, self.start, self._boundary(self.source, middle), errors)
            self.is_verbatim = False
            if text._size <= size:
                low = middle
            else:
                high = middle - 1
        return self._boundary(self.source, low)

    def _text(self, data: bytes, start: int, end: int, errors: str) -> str:
        self.is_verbatim = self.codec == "utf-8" and span_utf8_end(data._raw(), start, end) == end
        if self.is_verbatim:
            require_room(end - start)
            text = str_from_span(data._raw(), start, end)
        else:
            text = self._decoded(data, start, end, errors)
        if self.newline is None and "\r" in text:
            self.is_verbatim = False
            return text.replace("\r\n", "\n").replace("\r", "\n")
        return text

    def _decoded(self, data: bytes, start: int, end: int, errors: str) -> str:
        """An error's positions count UTF-16's mark, and not UTF-8's."""
        if start != 0 and self.width > 1:
            return decode(data[:end], self.codec, errors)[1:]
        if end < len(data) and self.codec == "utf-8" and errors == "strict":
            end = len(data)  # what is held back may show why the rest is bad
        return decode(data[start:end], self.codec, errors)

    def _unit(self, data: bytes, offset: int) -> int:
        order = "big" if self.codec.endswith("be") else "little"
        return int.from_bytes(data[offset : offset + self.width], order)

    def _boundary(self, data: bytes, offset: int) -> int:
        """The offset, or the start of a character that it cuts."""
        if self.width > 1:
            offset -= offset % self.width
            is_cut = self.width == 2 and offset > 0 and self._unit(data, offset - 2) >> 10 == 0x36
            return offset - 2 if is_cut else offset
        lead = offset - 1
        while lead > max(offset - 3, 0) and data[lead] >> 6 == 2:
            lead -= 1
        if self.codec != "utf-8" or lead < 0 or not 0xC2 <= data[lead] <= 0xF4:
            return offset
        whole = lead + (2 if data[lead] < 0xE0 else 3 if data[lead] < 0xF0 else 4)
        good_end = _utf8_fault(data, lead)[0]
        is_cut = offset < whole and (good_end > offset or good_end == len(data))
        return lead if is_cut else offset

    @cold
    def _mark_size(self, data: bytes) -> int:
        if self.width == 1:
            self.mark_is_next = len(data) < 3 and _UTF8_MARK.startswith(data)
            return 3 if data.startswith(_UTF8_MARK) else 0
        if len(data) < self.width:
            return 0
        if self._unit(data, 0) == 0xFFFE << (8 * self.width - 16):
            self.codec = self.codec[:-2] + ("le" if self.codec.endswith("be") else "be")
        if self._unit(data, 0) != 0xFEFF:
            raise UnicodeError(f"UTF-{self.width * 8} stream does not start with BOM")
        self.mark_is_next = False
        return self.width


def codec_of(encoding: str) -> str:
    """Raises LookupError for an encoding that is not known."""
    return "utf-8" if encoding == "UTF-8" else _codec_name(encoding)
