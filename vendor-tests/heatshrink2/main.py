# postc: slow
# postc: keeps
# Cython's variables keep an object.
"""LZSS for small systems. Cython in Python 2 mode, with `cpython.array` and `numbers`."""

from typing import Any

import heatshrink2
from heatshrink2 import core


def main() -> None:
    for data in [b"", b"abcabcabcabc", bytes(range(256)) * 40]:
        packed: bytes = heatshrink2.compress(data, window_sz2=8, lookahead_sz2=4)
        print(len(packed), packed[:8].hex(), heatshrink2.decompress(packed, window_sz2=8, lookahead_sz2=4) == data)
    encoder: Any = core.Encoder(core.Writer())
    stream: bytes = encoder.fill(b"one two ") + encoder.fill(bytearray(b"one two")) + encoder.finish()
    print(heatshrink2.decode(stream), encoder.finished, core.MAX_WINDOW_SZ2, heatshrink2.__version__)
    bad_windows: list[Any] = [1, "8"]
    for bad in bad_windows:
        try:
            heatshrink2.compress(b"x", window_sz2=bad)
        except (TypeError, ValueError) as error:
            print(type(error).__name__, error)
    bad_inputs: list[Any] = ["text", 5]
    for bad in bad_inputs:
        try:
            heatshrink2.compress(bad)
        except TypeError as error:
            print(error)
