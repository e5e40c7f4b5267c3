"""Norms, and what elimination gives. The last bits may differ from LAPACK's."""

from math import inf

from _array.creation import array, asarray, eye, zeros
from _array.dtypes import promoted, quotient_type
from _array.elementwise import absolute, conjugate, power, square
from _array.linear import matmul
from _array.mathematics import sqrt
from _array.strided import Strided
from _intrinsics import ArrayLike, Auto, StaticFlag, dtype_of, is_complex, native, rank_of, ranked
from postyp import Array, Shape


class LinAlgError(ValueError):
    pass


def norm[A, O, X, D](
    a: ArrayLike[A], /, ord: O = None, axis: X = None, keepdims: StaticFlag[D] = None
) -> Auto:
    values = asarray(a, quotient_type(dtype_of(a)))
    if ord is None or isinstance(ord, str):
        if ord is not None and ord != "fro":
            raise ValueError(f"postc's norm() has no order {ord!r}")
        if is_complex(dtype_of(values)):
            return sqrt((square(values.real) + square(values.imag)).sum(axis, keepdims=keepdims))
        else:
            return sqrt(square(values).sum(axis, keepdims=keepdims))
    else:
        sizes = absolute(values)
        if axis is None and keepdims is None and sizes._ndim == 2 and (ord == 1 or ord == inf):
            return ranked(sizes, dtype_of(sizes), 2).sum(0 if ord == 1 else 1).max()
        if axis is None and sizes._ndim != 1 or rank_of(axis) != 0:
            raise ValueError(f"postc's norm() has no order {ord} for matrices")
        if ord == inf:
            return sizes.max(axis, keepdims=keepdims)
        if ord == -inf:
            return sizes.min(axis, keepdims=keepdims)
        if ord == 0:
            return (sizes != 0).sum(axis, dtype_of(sizes), keepdims=keepdims)
        if ord == 2:
            return norm(sizes, None, axis, keepdims)
        return power(power(sizes, ord).sum(axis, keepdims=keepdims), 1 / ord)


def _check_square(a: Strided) -> None:
    if a._ndim < 2:
        raise LinAlgError(
            f"{a._ndim}-dimensional array given. Array must be at least two-dimensional"
        )
    if a._ndim > 2:
        raise LinAlgError("postc's linalg takes one matrix at a time")
    if a._n0 != a._n1:
        raise LinAlgError("Last 2 dimensions of the array must be square")


def _square_copy[A, T](a: A, kind: type[T]) -> Array[T, Shape[None, None]]:
    made = array(a, T, order="C")
    _check_square(made)
    return ranked(made, T, 2)


@native
def _eliminate[M](matrix: M, sides: M) -> Auto:
    """Makes the matrix upper triangular, by partial pivoting. Returns its determinant."""
    size, determinant = len(matrix), dtype_of(M)(1)
    for column in range(size):
        pivot = column + absolute(matrix[column:, column]).argmax()
        if pivot != column:
            for table in (matrix, sides):
                table[[column, pivot]] = table[[pivot, column]]
            determinant = -determinant
        determinant *= matrix[column, column]
        if matrix[column, column] == 0:
            return dtype_of(M)(0)
        factors = matrix[column + 1 :, column, None] / matrix[column, column]
        matrix[column + 1 :, column:] -= factors * matrix[column, column:]
        sides[column + 1 :] -= factors * sides[column]
    return determinant


def solve[A, B](a: ArrayLike[A], b: ArrayLike[B]) -> Auto:
    kind = quotient_type(promoted(dtype_of(a), dtype_of(b)))
    matrix, made = _square_copy(a, kind), array(b, kind, order="C")
    if made._ndim not in (1, 2) or len(made) != len(matrix):
        raise ValueError(
            "solve: Input operand 1 has a mismatch in its core dimension 0, with gufunc signature"
            f" {'(m,m),(m)->(m)' if made._ndim == 1 else '(m,m),(m,n)->(m,n)'}"
            f" (size {len(made)} is different from {len(matrix)})"
        )
    sides = made.reshape(len(made), made._n1 if made._ndim == 2 else 1)
    _eliminate(matrix, sides)
    if (matrix.diagonal() == 0).any():
        raise LinAlgError("Singular matrix")
    for row in range(len(matrix) - 1, -1, -1):
        sides[row] /= matrix[row, row]
        sides[:row] -= matrix[:row, row, None] * sides[row]
    return made


def inv[A](a: ArrayLike[A]) -> Auto:
    matrix = _square_copy(a, quotient_type(dtype_of(a)))
    return solve(matrix, eye(len(matrix), dtype=dtype_of(matrix)))


def det[A](a: ArrayLike[A]) -> Auto:
    matrix = _square_copy(a, quotient_type(dtype_of(a)))
    return _eliminate(matrix, zeros((len(matrix), 0), dtype_of(matrix)))


def cholesky[A](a: ArrayLike[A], /) -> Auto:
    matrix = _square_copy(a, quotient_type(dtype_of(a)))
    lower = zeros(matrix.shape, dtype_of(matrix))
    for column in range(len(matrix)):
        known = matmul(lower[column:, :column], conjugate(lower[column, :column]))
        rest = matrix[column:, column] - known
        if not rest[0].real > 0:
            raise LinAlgError("Matrix is not positive definite")
        lower[column:, column] = rest / sqrt(rest[0].real)
    return lower


def matrix_power[A](a: ArrayLike[A], n: int) -> Auto:
    base = _square_copy(a, dtype_of(a))
    if n < 0:
        raise ValueError("postc's matrix_power() needs a power that is not negative; use inv()")
    made = eye(len(base), dtype=dtype_of(a))
    while n > 0:
        if n & 1 != 0:
            made = matmul(made, base)
        n >>= 1
        base = matmul(base, base) if n > 0 else base
    return made
