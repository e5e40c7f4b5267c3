# postc: slow
"""Bit fields. Argument Clinic's private parsers, and writing into the program's own bytearray."""

from typing import Any

import cbitstruct


def main() -> None:
    packed: bytes = cbitstruct.pack("u1u3u4s16f32t16r8b1", 1, 2, 3, -4, 1.5, "é", b"x", True)
    print(packed.hex(), cbitstruct.unpack("u1u3u4s16f32t16r8b1", packed), cbitstruct.calcsize("u3p5s9"))
    print(cbitstruct.pack("u64<", 2**62).hex(), cbitstruct.unpack("u64", b"\xff" * 8), cbitstruct.byteswap("12", b"abc"))
    header: Any = cbitstruct.compile("u4u4", names=["version", "length"])
    print(header.pack({"version": 4, "length": 5}), header.unpack(b"\x6f"), header.calcsize())
    target = bytearray(3)
    cbitstruct.pack_into("u4u8", target, 6, 15, 170)
    print(target, cbitstruct.unpack_from("u4u8", target, offset=6))
    bad_calls: list[tuple[str, Any]] = [("u4", 16), ("u4", "x"), ("z4", 1), ("u4u4", 1), ("f12", 1.0)]
    for layout, value in bad_calls:
        try:
            cbitstruct.pack(layout, value)
        except Exception as error:
            print(type(error).__name__, error)
    try:
        cbitstruct.unpack_from("u4", target, offsets=1)
    except TypeError as error:
        print(error)
