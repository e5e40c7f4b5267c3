"""The Unicode, ASCII, Latin-1 and Windows-1252 codecs and their error handlers.

The data to decode is a bytes or a bytearray. Strict UTF-8 has entry points of its own, so that most
programs link none of the rest.
"""

from typing import NoReturn

from _builtins.interrupts import require_room
from _builtins.checks import raise_type_error
from _builtins.mixins import hex_digits
from _builtins.str_builder import StrBuilder
from _intrinsics import cold, compact, raw_convert
from _runtime.numbers import is_big_endian
from _runtime.text import (
    bytes_from_span,
    span_ascii_end,
    span_utf8_end,
    str_find_surrogate,
    str_from_span,
)

_SURROGATES = "surrogates not allowed"
_UNMAPPED = "character maps to <undefined>"
# Where Windows-1252 differs from Latin-1: the bytes 0x80 to 0x9F. U+FFFD marks an unused one.
_WINDOWS_CHARACTERS = (
    "\u20ac\ufffd\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160"
    "\u2039\u0152\ufffd\u017d\ufffd\ufffd\u2018\u2019\u201c\u201d\u2022"
    "\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\ufffd\u017e\u0178"
)


def _is_surrogate(point: int) -> bool:
    return 0xD800 <= point <= 0xDFFF


def _codec_name(encoding: str) -> str:
    """The name that a codec has in error messages."""
    if encoding == "utf-8" or encoding == "ascii" or encoding == "latin-1":
        return encoding
    return _codec_for_alias(encoding)


@compact
def _codec_for_alias(encoding: str) -> str:
    letters = StrBuilder()
    for byte in encode_utf8(encoding).lower():
        if ord("a") <= byte <= ord("z") or ord("0") <= byte <= ord("9") or byte >= 0x80:
            letters.add_point(byte)
    key = letters.finish()
    if key in ("utf8", "u8", "utf", "cp65001"):
        return "utf-8"
    if key in ("ascii", "usascii", "us", "646"):
        return "ascii"
    if key in ("latin1", "latin", "l1", "iso88591", "8859", "cp819"):
        return "latin-1"
    if key in ("cp1252", "windows1252", "1252"):
        return "charmap"
    if key == "utf8sig":
        return "utf-8-sig"
    if key in ("utf16", "u16", "utf32", "u32"):
        return "utf-" + key[-2:]
    if key in ("utf16le", "utf16be", "utf32le", "utf32be"):
        return "utf-" + key[3:5] + "-" + key[5:]
    raise LookupError("unknown encoding: " + encoding)


def _windows_byte(point: int) -> int:
    """The byte for a code point in Windows-1252, or -1."""
    if point < 0x80 or 0xA0 <= point <= 0xFF:
        return point
    at = -1 if point == 0xFFFD else _WINDOWS_CHARACTERS.find(chr(point))
    return -1 if at < 0 else 0x80 + at


def _unit_size(codec: str) -> int:
    return 2 if codec.startswith("utf-16") else 4 if codec.startswith("utf-32") else 1


def _is_big_endian(codec: str) -> bool:
    return codec.endswith("be") or (not codec.endswith("le") and is_big_endian())


@cold
def _raise_unknown_handler(errors: str) -> NoReturn:
    raise LookupError("unknown error handler name '" + errors + "'")


def encode_utf8(text: str) -> bytes:
    start = str_find_surrogate(text, 0)
    if start < text._size:
        _raise_surrogates(text, start)
    require_room(text._size)
    return bytes_from_span(text._raw(), 0, text._size)


@cold
def _raise_surrogates(text: str, start: int) -> NoReturn:
    end = start
    while _is_surrogate(text._point(end)):
        end += 3
    raise UnicodeEncodeError(
        "utf-8", text, text._distance(0, start), text._distance(0, end), _SURROGATES
    )


def encode(text: str, encoding: str, errors: str) -> bytes:
    codec = _codec_name(encoding)
    if codec == "utf-8-sig":
        return b"\xef\xbb\xbf" + encode(text, "utf-8", errors)
    if codec == "utf-8":
        unchanged = str_find_surrogate(text, 0) == text._size
    else:
        unchanged = text._size == text._length and _unit_size(codec) == 1
    if unchanged:
        require_room(text._size)
        return bytes_from_span(text._raw(), 0, text._size)
    return Encoder(codec, errors).run(text)


class Encoder:
    codec: str
    errors: str
    unit: int
    big_endian: bool
    limit: int  # how many values a character can be encoded as
    is_windows: bool
    output: bytearray

    @compact
    def __init__(self, codec: str, errors: str) -> None:
        self.codec = codec
        self.errors = errors
        self.unit = _unit_size(codec)
        self.big_endian = _is_big_endian(codec)
        self.limit = 0x80 if codec == "ascii" else 0x110000 if codec.startswith("utf") else 0x100
        self.is_windows = codec == "charmap"
        self.output = bytearray()

    def run(self, text: str) -> bytes:
        if self.codec == "utf-16" or self.codec == "utf-32":
            self.add(0xFEFF)
        index = 0
        for code in text._codes():
            point = raw_convert(code, int)
            if self.has(point):
                self.add(point)
            else:
                self.recover(text, index, point)
            index += 1
        return bytes(self.output)

    def has(self, point: int) -> bool:
        if self.is_windows:
            return _windows_byte(point) >= 0
        return point < self.limit and not _is_surrogate(point)

    def add(self, point: int) -> None:
        if self.is_windows:
            self.output.append(_windows_byte(point))
        elif self.unit == 1 and self.limit > 0x100 and point >= 0x80:
            character = chr(point)
            for offset in range(character._size):
                self.output.append(character._byte(offset))
        elif self.unit == 2 and point > 0xFFFF:
            self.add(0xD800 + ((point - 0x10000) >> 10))
            self.add(0xDC00 + (point & 0x3FF))
        else:
            for byte in range(self.unit):
                place = self.unit - 1 - byte if self.big_endian else byte
                self.output.append(point >> (8 * place) & 0xFF)

    def add_text(self, text: str) -> None:
        for character in text:
            self.add(ord(character))

    @compact
    def recover(self, text: str, index: int, point: int) -> None:
        errors = self.errors
        if errors == "replace":
            self.add_text("?")
        elif errors == "backslashreplace":
            self.add_text(ascii(chr(point))[1:-1])
        elif errors == "xmlcharrefreplace":
            self.add_text(f"&#{point};")
        elif errors == "surrogateescape" and self.unit == 1 and 0xDC80 <= point <= 0xDCFF:
            self.output.append(point & 0xFF)
        elif errors == "surrogatepass" and self.limit > 0x100:
            self.add(point)
        elif errors in ("strict", "surrogateescape", "surrogatepass"):
            end = index + 1
            while self.unit == 1 and end < len(text) and not self.has(ord(text[end])):
                end += 1
            reason = _SURROGATES if self.limit > 0x100 else f"ordinal not in range({self.limit})"
            raise UnicodeEncodeError(
                self.codec, text, index, end, _UNMAPPED if self.is_windows else reason
            )
        elif errors == "namereplace":
            raise NotImplementedError("the 'namereplace' error handler is not supported")
        elif errors != "ignore":
            _raise_unknown_handler(errors)


def _utf8_fault[B](data: B, start: int) -> tuple[int, str]:
    """Where the bad sequence at `start` ends, and what is wrong with it."""
    lead = data._byte(start)
    if lead < 0xC2 or lead > 0xF4:
        return start + 1, "invalid start byte"
    # The second byte has a narrower range after some leads.
    low = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    high = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    end = start + 1
    while end < data._size and low <= data._byte(end) <= high:
        low = 0x80
        high = 0xBF
        end += 1
    return end, "unexpected end of data" if end == data._size else "invalid continuation byte"


def decode_utf8[B](data: B) -> str:
    valid = span_utf8_end(data._raw(), 0, data._size)
    if valid < data._size:
        end, reason = _utf8_fault(data, valid)
        raise UnicodeDecodeError("utf-8", bytes(data), valid, end, reason)
    require_room(data._size)
    return str_from_span(data._raw(), 0, valid)


def decode_latin1[B](data: B) -> str:
    if data.isascii():
        require_room(data._size)
        return str_from_span(data._raw(), 0, data._size)
    text = StrBuilder()
    for byte in data:
        text.add_point(byte)
    return text.finish()


def decode[B](data: B, encoding: str, errors: str) -> str:
    if data._size == 0:
        return ""
    codec = _codec_name(encoding)
    if codec == "utf-8-sig":
        return decode(bytes(data).removeprefix(b"\xef\xbb\xbf"), "utf-8", errors)
    if codec == "latin-1" or (codec == "ascii" and data.isascii()):
        return decode_latin1(data)
    if codec == "utf-8" and span_utf8_end(data._raw(), 0, data._size) == data._size:
        require_room(data._size)
        return str_from_span(data._raw(), 0, data._size)
    return Decoder(bytes(data), codec, errors).run()


class Decoder:
    """Each step takes the offset of the next sequence, and returns that of the one after."""

    data: bytes
    codec: str
    errors: str
    unit: int
    big_endian: bool
    text: StrBuilder

    @compact
    def __init__(self, data: bytes, codec: str, errors: str) -> None:
        self.data = data
        self.codec = codec
        self.errors = errors
        self.unit = _unit_size(codec)
        self.big_endian = _is_big_endian(codec)
        self.text = StrBuilder()

    def run(self) -> str:
        offset = self.read_mark() if self.codec == "utf-16" or self.codec == "utf-32" else 0
        while offset < len(self.data):
            offset = self.step_bytes(offset) if self.unit == 1 else self.step_units(offset)
        return self.text.finish()

    @compact
    def read_mark(self) -> int:
        found = False
        if len(self.data) >= self.unit:
            if self.unit_at(0) == 0xFFFE << (8 * self.unit - 16):
                self.big_endian = not self.big_endian
            found = self.unit_at(0) == 0xFEFF
        self.codec += "-be" if self.big_endian else "-le"
        return self.unit if found else 0

    def unit_at(self, offset: int) -> int:
        value = 0
        for byte in range(self.unit):
            value = (
                value << 8 | self.data[offset + (byte if self.big_endian else self.unit - 1 - byte)]
            )
        return value

    def step_bytes(self, offset: int) -> int:
        data = self.data
        if self.codec == "utf-8":
            start = span_utf8_end(data._raw(), offset, len(data))
        else:
            start = span_ascii_end(data._raw(), offset, len(data))
        self.text.add_span(data._raw(), offset, start)
        if start == len(data):
            return start
        if self.codec == "ascii":
            return self.recover(start, start + 1, "ordinal not in range(128)")
        if self.codec == "charmap":
            byte = data[start]
            point = byte if byte >= 0xA0 else ord(_WINDOWS_CHARACTERS[byte - 0x80])
            if point == 0xFFFD:
                return self.recover(start, start + 1, _UNMAPPED)
            self.text.add_point(point)
            return start + 1
        if self.errors == "surrogatepass" and start + 2 < len(data) and data[start] == 0xED:
            if data[start + 1] >> 6 == 2 and data[start + 2] >> 6 == 2:
                self.text.add_span(data._raw(), start, start + 3)
                return start + 3
        end, reason = _utf8_fault(data, start)
        return self.recover(start, end, reason)

    def step_units(self, offset: int) -> int:
        size = len(self.data)
        end = offset + self.unit
        if end > size:
            return self.recover(offset, size, "truncated data")
        point = self.unit_at(offset)
        if point > 0x10FFFF:
            return self.recover(offset, end, "code point not in range(0x110000)")
        leads = self.unit == 2 and 0xD800 <= point < 0xDC00
        if leads and end + 2 <= size and 0xDC00 <= self.unit_at(end) <= 0xDFFF:
            self.text.add_point(0x10000 + ((point & 0x3FF) << 10) + (self.unit_at(end) & 0x3FF))
            return end + 2
        if not _is_surrogate(point) or self.errors == "surrogatepass":
            self.text.add_point(point)
            return end
        if self.unit == 4:
            reason = "code point in surrogate code point range(0xd800, 0xe000)"
            return self.recover(offset, end, reason)
        if leads and end + 2 > size:
            return self.recover(offset, size, "unexpected end of data")
        return self.recover(
            offset, end, "illegal UTF-16 surrogate" if leads else "illegal encoding"
        )

    @compact
    def recover(self, start: int, end: int, reason: str) -> int:
        errors = self.errors
        if errors == "replace":
            self.text.add_point(0xFFFD)
        elif errors == "backslashreplace":
            for byte in self.data[start:end]:
                self.text.add("\\x" + hex_digits(byte, 2))
        elif errors == "surrogateescape" and self.data[start] >= 0x80:
            while start < end and self.data[start] >= 0x80:
                self.text.add_point(0xDC00 + self.data[start])
                start += 1
            return start
        elif errors in ("strict", "surrogateescape", "surrogatepass"):
            raise UnicodeDecodeError(self.codec, self.data, start, end, reason)
        elif errors == "xmlcharrefreplace" or errors == "namereplace":
            raise_type_error("don't know how to handle UnicodeDecodeError in error callback")
        elif errors != "ignore":
            _raise_unknown_handler(errors)
        return end
