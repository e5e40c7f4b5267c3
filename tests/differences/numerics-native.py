"""With `--numerics native`, integers wrap and floats give inf and nan."""

# postc: flags --numerics native
import math


def show(big: int, zero: float) -> None:
    print(big + 1, big * 2, -7 // 2, -7 % 2)
    print(1.0 / zero, zero / zero, math.sqrt(zero - 1), math.log(zero), (zero + 10) ** 400)
    print(big // int(zero))


show(2**63 - 1, 0.0)
