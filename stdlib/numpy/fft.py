"""Discrete Fourier transforms along one axis, in double precision."""

from math import pi

from _array.creation import arange, asarray, zeros
from _array.elementwise import conjugate
from _array.formula import as_array
from _array.joining import concatenate, roll
from _array.mathematics import exp
from _array.shaping import moveaxis
from _intrinsics import ArrayLike, Auto, dtype_of, rank_of, ranked
from _array.dtypes import promoted, quotient_type
from postyp import Array, Complex64, Shape

Rows = Array[complex, Shape[None, None]]


def _power_of_two(rows: Rows) -> Rows:
    """Each round joins the transforms of pairs of interleaved subsequences."""
    count, length = rows.shape
    parts = rows.reshape(count, 1, length)
    while parts.shape[1] < length:
        done, half = parts.shape[1], parts.shape[2] // 2
        turns = exp(-1j * pi * arange(done) / done)
        if done > 1:
            turns[done // 2] = -1j
        even, odd = parts[:, :, :half], parts[:, :, half:] * turns[:, None]
        parts = concatenate((even + odd, even - odd), 1)
    return parts.reshape(count, length)


def _forward(rows: Rows) -> Rows:
    count, length = rows.shape
    if length & (length - 1) == 0:
        return _power_of_two(rows)
    # Bluestein's method: the transform is a convolution, which can be padded.
    size = 1 << (2 * length - 2).bit_length()
    chirp = exp(-1j * pi * (arange(length) ** 2 % (2 * length)) / length)
    padded, kernel = zeros((count, size), complex), zeros((1, size), complex)
    padded[:, :length] = rows * chirp
    kernel[0, :length] = conjugate(chirp)
    kernel[0, size - length + 1 :] = conjugate(chirp[:0:-1])
    product = conjugate(_power_of_two(padded) * _power_of_two(kernel))
    return conjugate(_power_of_two(product)[:, :length]) / size * chirp


def _transformed(a: Array[complex], n: int | None, axis: int) -> Array[complex]:
    lanes = moveaxis(a, axis, -1)
    extents = list(lanes.shape)
    length = extents[-1] if n is None else n
    if length < 1:
        raise ValueError(f"Invalid number of FFT data points ({length}) specified.")
    kept = min(length, extents[-1])
    extents[-1] = length
    padded = zeros(extents, complex)
    padded[..., :kept] = lanes[..., :kept]
    return moveaxis(_forward(padded.reshape(-1, length)).reshape(extents), -1, axis)


def fft[A](a: ArrayLike[A], n: int | None = None, axis: int = -1) -> Auto:
    made = ranked(_transformed(asarray(a, complex), n, axis), complex, rank_of(a))
    return asarray(made, promoted(quotient_type(dtype_of(a)), Complex64))


def ifft[A](a: ArrayLike[A], n: int | None = None, axis: int = -1) -> Auto:
    made = fft(conjugate(as_array(a)), n, axis)
    return conjugate(made) / made.shape[axis]


def fft2[A](a: ArrayLike[A]) -> Auto:
    return fft(fft(a), None, -2)


def ifft2[A](a: ArrayLike[A]) -> Auto:
    return ifft(ifft(a), None, -2)


def rfft[A](a: ArrayLike[A], n: int | None = None, axis: int = -1) -> Auto:
    whole = moveaxis(fft(a, n, axis), axis, -1)
    return moveaxis(whole[..., : whole.shape[-1] // 2 + 1], -1, axis)


def irfft[A](a: ArrayLike[A], n: int | None = None, axis: int = -1) -> Auto:
    half = moveaxis(as_array(a), axis, -1)
    length = 2 * (half.shape[-1] - 1) if n is None else n
    # Each frequency stands for its mirror image too, unless it is its own.
    doubled = half[..., : length // 2 + 1].copy()
    doubled[..., 1 : (length + 1) // 2] *= 2
    return moveaxis(ifft(doubled, length).real, -1, axis).copy()


def fftfreq(n: int, d: float = 1.0) -> Auto:
    return ((arange(n) + n // 2) % n - n // 2) * (1.0 / (n * d))


def rfftfreq(n: int, d: float = 1.0) -> Auto:
    return arange(n // 2 + 1) * (1.0 / (n * d))


def fftshift[A](x: A) -> Auto:
    a = as_array(x)
    return roll(a, [extent // 2 for extent in a.shape], list(range(a.ndim)))


def ifftshift[A](x: A) -> Auto:
    a = as_array(x)
    return roll(a, [-(extent // 2) for extent in a.shape], list(range(a.ndim)))
