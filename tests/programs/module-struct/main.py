# postc: not-on s390x-linux-musl, as it shows the native byte order
"""struct, with constant formats and seeded ones."""

import struct
import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


HEADER = struct.Struct("<4sHf?")


def integers() -> None:
    edges = [0, 1, -1, 127, 128, -129, 255, 256, 32768, -32769, 65536, 2**31, -(2**31), 2**32, 2**62]
    for order in "<>=!":
        for code in "bBhHiIlLqQ?":
            for value in edges:
                try:
                    data = struct.pack(order + code, value)
                    print(data.hex(), struct.unpack(order + code, data))
                except struct.error as error:
                    show(error)


def floats() -> None:
    for layout in ["<e", ">e", "<f", ">f", "f", "<d", "!d"]:
        for value in [0.0, -0.0, 0.1, 65504.0, 65520.0, 1e-7, 1e39, float("-inf"), float("nan")]:
            try:
                print(struct.pack(layout, value).hex(), struct.unpack(layout, struct.pack(layout, value)))
            except Exception as error:
                show(error)


def layouts(dice: Dice) -> None:
    parts = ["x", "c", "b", "H", "i", "q", "e", "f", "d", "s", "p", "?", "2", "3", "10", " ", "z", "0h"]
    for _ in range(400):
        layout = ["", "@", "<", ">"][dice.below(4)]
        layout += "".join(parts[dice.below(len(parts))] for _ in range(dice.below(5)))
        try:
            size = struct.calcsize(layout)
            print(repr(layout), size)
            if size < 60:
                print(struct.unpack(layout, bytes(dice.below(120) for _ in range(size))))
        except struct.error as error:
            show(error)


def offsets() -> None:
    for offset in range(-8, 8):
        buffer = bytearray(b"abcdef")
        try:
            struct.pack_into(">H", buffer, offset, 258)
        except Exception as error:
            show(error)
        try:
            print(buffer, struct.unpack_from("<h", buffer, offset)[0] + 1)
        except Exception as error:
            show(error)
        try:
            print(struct.unpack_from("2s", memoryview(buffer)[1:], offset=offset))
        except Exception as error:
            show(error)


def main() -> None:
    integers()
    floats()
    layouts(Dice(4))
    offsets()
    magic, version, scale, flag = HEADER.unpack(HEADER.pack(b"POSTC", 3, 2, "yes"))
    print(magic.decode(), version + 1, scale / 4, flag, HEADER.size, HEADER.format)
    print(struct.pack("b i 3s 4p c x", 1, True, b"a", bytearray(b"hello"), b"c"))
    print([a * b for a, b in struct.iter_unpack("<Bh", b"\x02\x03\x00\x04\xff\xff")])
    try:
        struct.pack("2h", 1)
    except Exception as error:
        show(error)
    try:
        struct.pack("h", 1.5)
    except Exception as error:
        show(error)
    try:
        struct.pack("f", "1")
    except Exception as error:
        show(error)
    try:
        struct.pack("s", "text")
    except Exception as error:
        show(error)
    try:
        struct.pack("c", b"ab")
    except Exception as error:
        show(error)
    try:
        struct.unpack("<I", b"abc")
    except Exception as error:
        show(error)
    try:
        struct.iter_unpack("<h", b"abc")
    except Exception as error:
        show(error)
    try:
        struct.calcsize("99999999999999999999h")
    except Exception as error:
        show(error)


if __name__ == "__main__":
    main()
