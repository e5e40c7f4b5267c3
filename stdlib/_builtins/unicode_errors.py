"""The errors of encoding and decoding."""

from _builtins.exceptions import ValueError, boxed_arguments
from _builtins.mixins import hex_digits


class UnicodeError(ValueError):
    pass


class UnicodeEncodeError(UnicodeError):
    encoding: str
    object: str
    start: int
    end: int
    reason: str

    def __init__(self, encoding: str, text: str, start: int, end: int, reason: str, /) -> None:
        self.args = boxed_arguments((encoding, text, start, end, reason))
        self.encoding = encoding
        self.object = text
        self.start = start
        self.end = end
        self.reason = reason

    def __str__(self) -> str:
        place = _characters(self.object, self.start, self.end)
        return "'" + self.encoding + "' codec can't encode " + place + ": " + self.reason


class UnicodeDecodeError(UnicodeError):
    encoding: str
    object: bytes
    start: int
    end: int
    reason: str

    def __init__(self, encoding: str, data: bytes, start: int, end: int, reason: str, /) -> None:
        self.args = boxed_arguments((encoding, data, start, end, reason))
        self.encoding = encoding
        self.object = data
        self.start = start
        self.end = end
        self.reason = reason

    def __str__(self) -> str:
        if 0 <= self.start < len(self.object) and self.end == self.start + 1:
            place = f"byte 0x{hex_digits(self.object[self.start], 2)} in position {self.start}"
        else:
            place = f"bytes in position {self.start}-{self.end - 1}"
        return f"'{self.encoding}' codec can't decode {place}: {self.reason}"


class UnicodeTranslateError(UnicodeError):
    object: str
    start: int
    end: int
    reason: str

    def __init__(self, text: str, start: int, end: int, reason: str, /) -> None:
        self.args = boxed_arguments((text, start, end, reason))
        self.object = text
        self.start = start
        self.end = end
        self.reason = reason

    @property
    def encoding(self) -> None:
        return None

    def __str__(self) -> str:
        return f"can't translate {_characters(self.object, self.start, self.end)}: {self.reason}"


def _characters(text: str, start: int, end: int) -> str:
    if start < 0 or start >= len(text) or end != start + 1:
        return "characters in position " + str(start) + "-" + str(end - 1)
    point = ord(text[start])
    if point <= 0xFF:
        escape = "\\x" + hex_digits(point, 2)
    elif point <= 0xFFFF:
        escape = "\\u" + hex_digits(point, 4)
    else:
        escape = "\\U" + hex_digits(point, 8)
    return "character '" + escape + "' in position " + str(start)
