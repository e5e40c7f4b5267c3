"""base64, binascii and zlib's checksums, on seeded data and damaged text."""

import base64
import binascii
import sys
import zlib


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def encode(data: bytes, width: int) -> None:
    print(base64.b64encode(data), base64.urlsafe_b64encode(data), base64.b64encode(data, b"*$"))
    print(base64.b32encode(data), base64.b32hexencode(data), base64.b16encode(bytearray(data)))
    print(base64.b85encode(data), base64.b85encode(data, pad=True), base64.a85encode(data))
    print(base64.a85encode(data, foldspaces=True, wrapcol=width, pad=True, adobe=True))
    print(base64.encodebytes(data * 9), binascii.b2a_base64(data), binascii.hexlify(data, ":", 2))
    print(zlib.crc32(data), binascii.crc32(data, width), zlib.adler32(data), binascii.crc_hqx(data, width))
    print(base64.urlsafe_b64decode(base64.urlsafe_b64encode(data)), base64.b32decode(base64.b32encode(data)))
    print(base64.b85decode(base64.b85encode(data)), base64.a85decode(base64.a85encode(data)))
    print(binascii.unhexlify(binascii.b2a_hex(data)), base64.decodebytes(base64.encodebytes(data)))


def decode(text: str) -> None:
    print(ascii(text))
    try:
        print(base64.b64decode(text))
    except Exception as error:
        show(error)
    try:
        print(base64.b64decode(text, validate=True))
    except Exception as error:
        show(error)
    try:
        print(base64.b32decode(text.ljust(8, "="), casefold=True, map01="L"))
    except Exception as error:
        show(error)
    try:
        print(base64.b32hexdecode(text))
    except Exception as error:
        show(error)
    try:
        print(base64.b16decode(text))
    except Exception as error:
        show(error)
    try:
        print(binascii.a2b_hex(text))
    except Exception as error:
        show(error)
    try:
        print(base64.b85decode(text))
    except Exception as error:
        show(error)
    try:
        print(base64.a85decode(text, foldspaces=True))
    except Exception as error:
        show(error)


def main() -> None:
    dice = Dice(9)
    for size in range(14):
        encode(bytes(dice.below(256) for _ in range(size)), size)
        encode(bytes(size), size)
    encode(b"    \xff\xff\xff\xff", 3)
    for _ in range(400):
        decode("".join("ABCDab0127===z \n~"[dice.below(17)] for _ in range(dice.below(9))))
    decode("é")
    print(zlib.adler32(b"\xff" * 3_000_000), zlib.crc32(memoryview(b"abc"), -1))


if __name__ == "__main__":
    main()
