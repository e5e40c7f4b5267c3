"""The C library's functions are the target's own, at the ends of their ranges too."""

import math

for x in [5e-324, 1e-310, 2e-308, 2.3e-308, 1e308]:
    print(f"{math.log(x):.10f} {math.log2(x):.10f} {math.log10(x):.10f} {math.fmod(x, 3e-312)!r}")
for x in [-744.0, -709.5, 709.7]:
    # Wine 8's `exp2` overflows from 512 on.
    print(f"{math.exp(x):.9e} {math.exp2(min(x * 1.44, 511.5)):.9e}")
for x in [1e22, 1e300, 1e-310]:
    print(f"{math.sin(x):.12e} {math.cos(x):.12e} {math.tan(x):.12e}")
