"""Sized numbers, with NumPy's scalars as the judge, and `int` at the edges of 64 bits."""

# postc: everywhere
# postc: rare-targets wasm32-wasi
import numpy as np
from postyp import Float16, Float32, Int8, Int16, Int32, UInt8, UInt16, UInt32, UInt64

MASK32 = 0xFFFFFFFF
MASK63 = (1 << 63) - 1
MASK64 = (1 << 64) - 1
SMALLEST = -(2**63)


def table[T: (Int8, Int16, Int32, UInt8, UInt16, UInt32, UInt64)](values: list[T]) -> None:
    for a in values:
        print(a, -a, ~a, abs(a), a + 1, a * 3, a << 1, a >> 1, a**2, float(a), bool(a), f"{a:#x}")
        for b in values:
            print(a + b, a - b, a * b, a & b, a | b, a ^ b, a < b, a == b, min(a, b), end=" ")
            if b != 0:
                print(a // b, a % b, a / b, end="")
            print()


def widths() -> None:
    table([np.int8(-128), np.int8(-1), np.int8(0), np.int8(7), np.int8(127)])
    table([np.int16(-32768), np.int16(-1), np.int16(300), np.int16(32767)])
    table([np.int32(-(2**31)), np.int32(-1), np.int32(70000), np.int32(2**31 - 1)])
    table([np.uint8(0), np.uint8(7), np.uint8(200), np.uint8(255)])
    table([np.uint16(0), np.uint16(300), np.uint16(65535)])
    table([np.uint32(0), np.uint32(70000), np.uint32(MASK32)])
    table([np.uint64(0), np.uint64(3), np.uint64(2**63), np.uint64(MASK64)])


def shifts() -> None:
    for count in [0, 7, 8, 31, 32, 63, 64, 100]:
        small, wide = np.int8(count), np.uint64(count)
        print(np.int8(-3) << small, np.int8(-3) >> small, np.uint32(9) << np.uint32(count))
        print(np.uint64(MASK64) << wide, np.uint64(MASK64) >> wide, -5 >> count, 0 << count)


def promotion() -> None:
    i8, u8, i16, u16 = np.int8(-100), np.uint8(200), np.int16(30000), np.uint16(60000)
    i32, u32, u64 = np.int32(-7), np.uint32(MASK32), np.uint64(MASK64)
    print(i8 * u8, i8 * i16, u8 * u16, i16 + u16, i32 * u32, u32 + u64, i8 + True)
    print(i8 < u8, i32 < u32, i32 < u64, u64 == np.int64(-1), u64 > np.int64(5), u8 == 200)
    print(i8 * np.float32(0.5), u8 * np.float16(0.5), i32 * 0.5, np.float32(0.1) + np.float64(0.1))
    print(np.float16(0.1) + np.float32(0.1), np.float32(0.1) == 0.1, np.float32(0.1) * 3)


def casts() -> None:
    for wide in [np.int32(-1), np.int32(300), np.int32(-70000)]:
        print(np.int8(wide), np.uint8(wide), np.int16(wide), np.uint64(wide), np.float16(wide))
    for real in [-1.9, 0.5, 127.9]:
        print(np.int8(real), np.int32(real), int(np.float32(real)), round(np.float32(real)))
    for number in [127, 128, -129]:
        try:
            print(np.int8(number))
        except OverflowError:
            print("does not fit")
    for real in [float("nan"), float("inf")]:
        try:
            print(int(real))
        except (ValueError, OverflowError) as error:
            print(repr(error))


def floats() -> None:
    singles: list[Float32] = [np.float32(x) for x in [0.1, -2.5, 16777216.0, 1e-40, 3e38]]
    for a in singles:
        for b in singles:
            print(a + b, a - b, a * b, a / b, a % b, a < b, float(a * b + a))
    halves: list[Float16] = [np.float16(x) for x in [0.1, -2.5, 2049.0, 6e-8, 65504.0]]
    for c in halves:
        print(c, -c, abs(c), int(c), f"{c:.3f}")
        for d in halves:
            print(float(c + d), float(c * d), float(c / d), c <= d, float(c * d + c))


def sized_uses() -> None:
    index = np.uint8(2)
    print([5, 6, 7][index], "abc"[index], list(range(index)), "ab" * index, chr(np.uint8(65)))
    counts = {np.int16(1): "a"}
    print(counts[np.int16(1)], "%d" % index, hex(index))


def masks() -> None:
    h, g, k = 2166136261, 1, 1
    for c in b"the quick brown fox":
        h = ((h ^ c) * 16777619 * 16777619 * 16777619) & MASK32
        g = (g * 6364136223846793005 + 1442695040888963407) & MASK63
        k = MASK63 & (-(k << 40) - g * g + ~h)
        print(h, g, k, (g * g) % 2**32, (g << 13 | g >> 50) & MASK63, (g**3) & 0xFFFF)
    print((g * 31 if h else g * 37) & 0xFF, (h << 70) & MASK32, (g * g) % (1 << 61))


def fnv(data: bytes) -> UInt64:
    h: UInt64 = 0xCBF29CE484222325
    for c in data:
        h = ((h ^ c) * 0x100000001B3) & MASK64
    return h


def edges() -> None:
    values = [SMALLEST + 1, -7, -1, 2, 2**53 + 1, MASK63]
    for a in values:
        print([(a // b, a % b, a / b) for b in values], a == float(a), a < float(a), a > 9.3e18)
    for zero in [0]:
        for operation in range(6):
            try:
                print([1 // zero] if operation == 0 else [1 % zero] if operation == 1 else "", end="")
                print(1 / zero if operation == 2 else 1.0 // zero if operation == 3 else "", end="")
                print(1 << zero - 1 if operation == 4 else 0.0 ** (zero - 1))
            except (ZeroDivisionError, ValueError) as error:
                print(repr(error))
    print(SMALLEST % -1, list(range(MASK63 - 2, MASK63, 5)), list(range(SMALLEST + 1, SMALLEST, -3)))
    print(2**-1, True + True, True & False, -True, ~5, True / 2, 7 // 2.0, 0 or 0.0, 1 and True)


if __name__ == "__main__":
    widths()
    shifts()
    promotion()
    casts()
    floats()
    sized_uses()
    masks()
    print(fnv(b"the quick brown fox"))
    edges()
