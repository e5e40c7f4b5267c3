"""Promotion, casts, elementwise functions and printing, for every dtype."""

import numpy as np
from postyp import Array, Complex64, Float16, UInt8


def show(a: np.ndarray) -> None:
    print(a.dtype, a.tolist())


def brightness(pixels: Array[UInt8]) -> int:
    return pixels.sum()


def promotion() -> None:
    small, signed = np.array([200, 100, 7], dtype=np.uint8), np.array([-100, 3, 100], dtype=np.int8)
    single, flags = np.array([0.1, 2.5, -3.0], dtype=np.float32), np.array([True, False, True])
    weights = np.array([2, 3])
    print(brightness(small), ~flags[0], flags[0] + flags[2], ~(small[0] > 3), np.uint8(weights[1] * 100))
    show(small + small)
    show(small + signed)
    show(small * 2 - 1)
    show(small * weights[0])
    show(small * np.int64(2))
    show(small / 3)
    show(small * 0.5)
    show(signed * single)
    show(single * 0.1 + 1)
    show(single * np.float64(0.1))
    show(single + small.astype(np.int32))
    show(single * 1j)
    show(small.astype(np.uint64) + signed)
    show(flags + flags)
    show(flags * 3)
    show(~flags ^ (small > 300) | (signed == -1))
    show(np.sqrt(small))
    show(np.where(flags, small, 0))
    show(signed // np.array([7, 0, -7], dtype=np.int8))
    show(signed % -7)
    show(-small >> 1)
    show(signed**2)
    show(2 ** np.arange(62, 65))
    print(small.sum(), small.cumsum().dtype, flags.sum(), single.mean(), small.mean(), signed.prod())
    show(np.array([1.9, -1.9, 300.5]).astype(np.int16).astype(np.uint8))


def functions() -> None:
    x = np.array([-2.5, -0.5, 0.0, 0.75, 1.5])
    print(np.floor(x), np.ceil(x), np.rint(x), np.trunc(x), np.sign(x), np.round(x / 3, 2), abs(x))
    print(np.sqrt(x), np.log(x), 1 / x, x // 0.4, x % 0.4, np.fmod(x, 0.4), x**3, np.abs(x) ** 0.5)
    print(np.exp(x), np.tanh(x), np.arctan2(x, 1), np.hypot(x, 2), np.degrees(x), np.log1p(x))
    print(np.clip(x, -1, 1), x.clip(min=0), np.maximum(x, x[::-1]), np.logical_and(x, x > -1))
    print(np.sqrt(2.0), np.maximum(1, 2), np.abs(-3), np.round(2.567, 1), np.gcd([12, 18], 8))
    out = np.zeros(5)
    np.add(x, 1, out=out)
    np.multiply(out, out[::-1], out)
    print(out, np.round(np.array([1234, -15]), -1))
    z = np.array([1 + 2j, -0.5j, 3])
    print(z * z.conj(), 1 / z, z.real, z.imag, np.angle(z), np.abs(z), np.exp(z), np.sqrt(z), z.mean())
    z.real[0] = 9
    z.imag = 0.25
    print(z, z.std())


def narrow(pairs: Array[Complex64], halves: Array[Float16]) -> None:
    first: Complex64 = pairs[0] * pairs[1] + 1
    pairs[1] = first / 2
    halves[0] += halves[1] * 3
    print(first, abs(first), complex(first), pairs, repr(pairs * 2), halves, repr(halves / 3))


def printing() -> None:
    for a in [
        np.array([1.0, 10.5, -0.125]),
        np.array([1e-5, 1.0]),
        np.array([1e8, 1.5e100, np.nan]),
        np.array([np.nan, -np.inf, 1.0]),
        np.array([np.nan]),
        np.linspace(0, 1, 23),
        np.arange(2000) / 7,
        np.zeros(0),
    ]:
        print(a, repr(a))
    print(repr(np.arange(40) - 5), repr(np.arange(30, dtype=np.int16)), repr(np.zeros((0, 2), dtype=int)))
    print(repr(np.arange(4000).reshape(2, 40, 50)), np.arange(60.0).reshape(2, 30))
    print(np.array([0.1, 123.456], dtype=np.float32), np.array([1e6, 2.5], dtype=np.float32))
    print(f"{np.eye(2, dtype=bool)} {np.array(1.5):.2f} {np.array(True)!r}", [np.ones(1)])
    np.set_printoptions(precision=3, suppress=True, linewidth=30)
    print(np.array([1e-7, 2 / 3, 1234.5678, 0.9999, 5, 6]))


def buffers() -> None:
    wide, grown = np.array([1, 2], dtype=np.uint16) * 257, bytearray(b"a")
    grown.extend(wide)
    print(bytes(wide), bytearray(wide), grown, bytes(np.array(2)), bytearray(np.array(3)))
    print(wide[np.array([], dtype=int)])


buffers()
promotion()
functions()
narrow(np.array([1 + 2j, 0.1 - 1j], dtype=np.complex64), np.array([0.1, 0.7], dtype=np.float16))
printing()
