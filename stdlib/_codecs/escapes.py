"""The codec `unicode_escape`: text as it is spelt in a string literal."""

from _builtins.codecs import Decoder
from _builtins.mixins import hex_digits
from _builtins.str_builder import StrBuilder


def escaped(text: str) -> bytes:
    made = StrBuilder()
    for letter in text:
        point = ord(letter)
        if letter in "\\\t\n\r":
            made.add("\\" + "\\tnr"["\\\t\n\r".index(letter)])
        elif 0x20 <= point < 0x7F:
            made.add(letter)
        elif point < 0x100:
            made.add("\\x" + hex_digits(point, 2))
        else:
            made.add(
                "\\u" + hex_digits(point, 4) if point < 0x10000 else "\\U" + hex_digits(point, 8)
            )
    return made.finish().encode()


def _digits_end(data: bytes, start: int, most: int, digits: bytes) -> int:
    end = start
    while end < min(start + most, len(data)) and data[end] in digits:
        end += 1
    return end


def _take_escape(reader: Decoder, start: int) -> int:
    data, text = reader.data, reader.text
    if start + 1 == len(data):
        return reader.recover(start, start + 1, "\\ at end of string")
    letter = data[start + 1]
    if (end := _digits_end(data, start + 1, 3, b"01234567")) > start + 1:
        text.add_point(int(data[start + 1 : end], 8))
        return end
    if letter in b"xuU":
        count = 2 << b"xuU".index(letter)
        end = _digits_end(data, start + 2, count, b"0123456789abcdefABCDEF")
        if end < start + 2 + count:
            return reader.recover(start, end, f"truncated \\{chr(letter)}{'X' * count} escape")
        if (point := int(data[start + 2 : end], 16)) > 0x10FFFF:
            return reader.recover(start, end, "illegal Unicode character")
        text.add_point(point)
        return end
    if letter == ord("N"):
        raise NotImplementedError("postc does not know the names of characters")
    if letter in b"\\'\"abtnvfr":
        text.add_point(b"\\'\"\a\b\t\n\v\f\r"[b"\\'\"abtnvfr".index(letter)])
    elif letter != 0x0A:
        text.add("\\" + chr(letter))
    return start + 2


def unescaped(data: bytes, errors: str) -> str:
    reader, at = Decoder(data, "unicodeescape", errors), 0
    while at < len(data):
        if data[at] == 0x5C:
            at = _take_escape(reader, at)
        else:
            reader.text.add_point(data[at])
            at += 1
    return reader.text.finish()
