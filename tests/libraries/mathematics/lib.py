"""The functions of which zig has copies, and some of which it has none, by number."""

import math

from postyp import Float64, Int64


def apply(which: Int64, x: Float64) -> Float64:
    # The wide division in this is what brings in zig's support library.
    if which == 0:
        return float(pow(which + 3, 1 << 40, (1 << 61) - 1 - which))
    if which == 1:
        return math.fmod(x, 3e-312 if abs(x) < 1e-300 else 0.7)
    if which < 5:
        return math.sin(x) if which == 2 else math.cos(x) if which == 3 else math.tan(x)
    if which < 8:
        x = abs(x)
        return math.log(x) if which == 5 else math.log2(x) if which == 6 else math.log10(x)
    if which < 10:
        # Wine 8's `exp2` overflows from 512 on.
        return math.exp(min(x, 709.7)) if which == 8 else math.exp2(min(x * 1.44, 511.5))
    return math.sqrt(abs(x)) if which == 10 else math.pow(abs(x), 0.3)
