"""Encoding and decoding with every codec and error handler."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


CODECS = [
    "utf-8",
    "UTF8",
    "ascii",
    "latin-1",
    "iso-8859-1",
    "cp1252",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16be",
    "utf-32",
    "utf_32_le",
    "utf-32-be",
    "nonesuch",
]
HANDLERS = [
    "strict",
    "ignore",
    "replace",
    "backslashreplace",
    "surrogateescape",
    "surrogatepass",
    "nonesuch",
]
CHARACTERS = "ab\xe9€😀\udc80\ud800"
BYTES = b"\0\0a\x80\x81\x9f\xa0\xbf\xc3\xd8\xdc\xe0\xed\xf0\xf4\xfe\xff"


def encode(text: str, codec: str, handler: str) -> None:
    try:
        print(ascii(text.encode(codec, handler)))
    except (UnicodeEncodeError, LookupError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text.encode()))
    except (UnicodeEncodeError, LookupError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text.encode(codec, "xmlcharrefreplace")))
    except (UnicodeEncodeError, LookupError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(text.encode(codec, "ignore").decode(codec)))
    except (UnicodeEncodeError, LookupError) as error:
        print(type(error).__name__, ascii(str(error)))


def decode(data: bytes, codec: str, handler: str) -> None:
    try:
        print(ascii(data.decode(codec, handler)))
    except (UnicodeDecodeError, LookupError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(data.decode()))
    except (UnicodeDecodeError, LookupError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(str(bytearray(data), codec, "replace")))
    except (UnicodeDecodeError, LookupError) as error:
        print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(4)
    for _ in range(800):
        codec = CODECS[dice.below(len(CODECS))]
        handler = HANDLERS[dice.below(len(HANDLERS))]
        encode(
            "".join([CHARACTERS[dice.below(len(CHARACTERS))] for _ in range(dice.below(5))]),
            codec,
            handler,
        )
        decode(bytes([BYTES[dice.below(len(BYTES))] for _ in range(dice.below(9))]), codec, handler)


if __name__ == "__main__":
    main()
