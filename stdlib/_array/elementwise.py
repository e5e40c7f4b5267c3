"""The operators of arrays and their kin, as functions that build formulas."""

from _array import scalars, transcendental
from _array.dtypes import common_type, part_type, promoted, quotient_type
from _array.formula import apply, branch, deliver, node
from _array.creation import array
from _array.dtypes import cast, chosen_type
from _array.formula import Formula, evaluated
from _array.limits import finfo
from _array.searching import nonzero
from _intrinsics import DtypeLike, array_type, is_array, python_scalar
from _array.mathematics import arctan2, copysign
from _array.creation import asarray
from _array.dtypes import inexact
from _intrinsics import static_error
from _intrinsics import (
    Auto,
    bit_width,
    dtype_of,
    fused,
    is_complex,
    is_float,
    is_integer,
    rank_of,
    same_type,
)
from postyp import Int8, Int16, Int32


def _numeric[T](kind: type[T]) -> Auto:
    return promoted(T, Int8) if same_type(T, bool) else T


@fused
def add[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.add, common_type(x, y), out, x, y)


@fused
def subtract[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.subtract, common_type(x, y), out, x, y)


@fused
def multiply[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.multiply, common_type(x, y), out, x, y)


@fused
def maximum[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.maximum, common_type(x, y), out, x, y)


@fused
def minimum[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.minimum, common_type(x, y), out, x, y)


@fused
def fmax[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.fmax, common_type(x, y), out, x, y)


@fused
def fmin[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.fmin, common_type(x, y), out, x, y)


@fused
def bitwise_and[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.bitwise_and, common_type(x, y), out, x, y)


@fused
def bitwise_or[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.bitwise_or, common_type(x, y), out, x, y)


@fused
def bitwise_xor[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.bitwise_xor, common_type(x, y), out, x, y)


@fused
def gcd[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.gcd, common_type(x, y), out, x, y)


@fused
def lcm[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.lcm, common_type(x, y), out, x, y)


@fused
def floor_divide[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.floor_divide, _numeric(common_type(x, y)), out, x, y)


@fused
def remainder[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.remainder, _numeric(common_type(x, y)), out, x, y)


@fused
def fmod[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.fmod, _numeric(common_type(x, y)), out, x, y)


@fused
def left_shift[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.left_shift, _numeric(common_type(x, y)), out, x, y)


@fused
def right_shift[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.right_shift, _numeric(common_type(x, y)), out, x, y)


@fused
def divide[X, Y, O, W](x: X, y: Y, /, out: O = None, *, where: W = None) -> Auto:
    kind = quotient_type(common_type(x, y))
    if where is None:
        return apply(scalars.divide, kind, out, x, y)
    else:
        return _only_where(where, apply(scalars.divide, kind, None, x, y), out)


def _only_where[W, X, O](mask: W, result: X, out: O) -> Auto:
    if out is None:
        static_error("`where=` needs `out=`, or the other elements would have no value")
    else:
        return deliver(where(mask, result, out), out)


@fused
def float_power[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(transcendental.power, promoted(common_type(x, y), float), out, x, y)


def divmod[X, Y](x: X, y: Y, /) -> Auto:
    return floor_divide(x, y), remainder(x, y)


def modf[X](x: X, /) -> Auto:
    whole = trunc(asarray(x, inexact(dtype_of(x))))
    return copysign(where(isinf(x), 0.0, subtract(x, whole)), x), whole


def frexp[X](x: X, /) -> Auto:
    exponents = _map(scalars.exponent, Int32, x, None)
    return ldexp(x, negative(exponents)), evaluated(exponents)


@fused
def ldexp[X, Y](x: X, y: Y, /) -> Auto:
    kind = inexact(dtype_of(x))
    return node(scalars.ldexp, kind, (branch(x, kind), branch(y, int)), (x, y))


@fused
def power[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    kind = _numeric(common_type(x, y))
    return apply(
        scalars.integer_power if is_integer(kind) else transcendental.power, kind, out, x, y
    )


@fused
def square[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.square, _numeric(dtype_of(x)), out, x)


@fused
def positive[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.same, dtype_of(x), out, x)


@fused
def negative[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.negative, dtype_of(x), out, x)


@fused
def invert[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.invert, dtype_of(x), out, x)


@fused
def sign[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.sign, dtype_of(x), out, x)


@fused
def conjugate[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.conjugate, dtype_of(x), out, x)


@fused
def reciprocal[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.reciprocal, dtype_of(x), out, x)


@fused
def floor[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.floor, dtype_of(x), out, x)


@fused
def ceil[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.ceil, dtype_of(x), out, x)


@fused
def trunc[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.trunc, dtype_of(x), out, x)


def _map[F, R, X, O](function: F, result: type[R], x: X, out: O) -> Auto:
    return deliver(node(function, R, (branch(x, dtype_of(x)),), (x,)), out)


@fused
def absolute[X, O](x: X, /, out: O = None) -> Auto:
    return _map(scalars.absolute, part_type(dtype_of(x)), x, out)


@fused
def isnan[X, O](x: X, /, out: O = None) -> Auto:
    return _map(scalars.isnan, bool, x, out)


@fused
def isinf[X, O](x: X, /, out: O = None) -> Auto:
    return _map(scalars.isinf, bool, x, out)


@fused
def isfinite[X, O](x: X, /, out: O = None) -> Auto:
    return _map(scalars.isfinite, bool, x, out)


@fused
def signbit[X, O](x: X, /, out: O = None) -> Auto:
    return _map(scalars.signbit, bool, x, out)


def _compare[F, X, Y, O](function: F, x: X, y: Y, out: O) -> Auto:
    """Integers of different types are compared exactly."""
    if isinstance(y, int) and is_integer(dtype_of(x)) and bit_width(dtype_of(x)) <= 16:
        # In narrow lanes. Clamping to twice the width changes no answer.
        kind = Int16 if bit_width(dtype_of(x)) == 8 else Int32
        limit = (1 << bit_width(kind) - 1) - 1
        branches = branch(x, kind), cast(min(max(y, -limit), limit), kind)
    elif is_integer(dtype_of(x)) and is_integer(dtype_of(y)):
        branches = branch(x, dtype_of(x)), branch(y, dtype_of(y))
    else:
        branches = branch(x, common_type(x, y)), branch(y, common_type(x, y))
    return deliver(node(function, bool, branches, (x, y)), out)


@fused
def equal[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return _compare(scalars.equal, x, y, out)


@fused
def not_equal[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return _compare(scalars.not_equal, x, y, out)


@fused
def less[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return _compare(scalars.less, x, y, out)


@fused
def less_equal[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return _compare(scalars.less_equal, x, y, out)


@fused
def greater[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return _compare(scalars.greater, x, y, out)


@fused
def greater_equal[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return _compare(scalars.greater_equal, x, y, out)


@fused
def logical_and[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.bitwise_and, bool, out, x, y)


@fused
def logical_or[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.bitwise_or, bool, out, x, y)


@fused
def logical_xor[X, Y, O](x: X, y: Y, /, out: O = None) -> Auto:
    return apply(scalars.bitwise_xor, bool, out, x, y)


@fused
def logical_not[X, O](x: X, /, out: O = None) -> Auto:
    return apply(scalars.invert, bool, out, x)


@fused
def where[C, X, Y](condition: C, x: X = None, y: Y = None, /) -> Auto:
    if x is None and y is None:
        return nonzero(evaluated(condition))
    else:
        kind = common_type(x, y)
        branches = branch(condition, bool), branch(x, kind), branch(y, kind)
        return node(scalars.select, kind, branches, (condition, x, y))


@fused
def clip[X, L, H, O, M, N](
    x: X, /, a_min: L = None, a_max: H = None, out: O = None, *, min: M = None, max: N = None
) -> Auto:
    if min is not None or max is not None:
        return clip(x, min, max, out)
    elif a_min is None:
        return minimum(x, a_max, out)
    elif a_max is None:
        return maximum(x, a_min, out)
    else:
        return minimum(maximum(x, a_min), a_max, out)


@fused
def around[X, O](x: X, /, decimals: int = 0, out: O = None) -> Auto:
    branches = branch(x, dtype_of(x)), 10.0 ** abs(decimals), decimals >= 0
    return deliver(node(scalars.round_scaled, dtype_of(x), branches, (x,)), out)


@fused
def isclose[X, Y](
    x: X, y: Y, /, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> Auto:
    kind = quotient_type(common_type(x, y))
    branches = branch(x, kind), branch(y, kind), rtol, atol, equal_nan
    return node(scalars.isclose, bool, branches, (x, y))


@fused
def astype[X, D](x: X, /, dtype: DtypeLike[D], *, copy: bool = True) -> Auto:
    kind = chosen_type(dtype, float)
    if rank_of(x) == 0:
        return cast(branch(x, dtype_of(x)), kind)
    elif is_array(x) and same_type(dtype_of(x), kind):
        return array(x, copy=copy)
    else:
        return Formula, array_type(kind, rank_of(x)), branch(x, kind)


@fused
def heaviside[X, Y](x: X, y: Y, /) -> Auto:
    value = evaluated(x)
    return where(equal(value, 0), y, maximum(sign(value), 0.0))


def select[C, V, D](condlist: C, choicelist: V, default: D = 0) -> Auto:
    if len(condlist) != len(choicelist):
        raise ValueError("list of cases must be same length as list of conditions")
    made = where(condlist[-1], choicelist[-1], default)
    for at in range(len(condlist) - 2, -1, -1):
        made = where(condlist[at], choicelist[at], made)
    return made


@python_scalar
def isscalar[X](element: X) -> bool:
    return isinstance(element, (str, bytes)) or rank_of(element) == 0 and not is_array(element)


@python_scalar
def iscomplexobj[X](x: X) -> bool:
    return is_complex(dtype_of(x))


def real[X](val: X) -> Auto:
    return val.real


def imag[X](val: X) -> Auto:
    return val.imag


def angle[X](z: X, deg: bool = False) -> Auto:
    return arctan2(z.imag, z.real) * (57.29577951308232 if deg else 1.0)


def nan_to_num[X](
    x: X, *, nan: float = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Auto:
    if not is_float(dtype_of(x)):
        return array(x)
    else:
        largest = float(finfo(dtype_of(x)).max)
        high = largest if posinf is None else posinf
        low = -largest if neginf is None else neginf
        return where(isnan(x), nan, where(isinf(x), where(greater(x, 0), high, low), x))
