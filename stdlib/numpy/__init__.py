"""The part of NumPy that postc has. See docs/arrays.md."""

# ruff: noqa: F401

from math import e, inf, nan, pi

from _array.creation import (
    empty,
    zeros,
    full,
    ones,
    empty_like,
    zeros_like,
    full_like,
    ones_like,
    eye,
    identity,
    arange,
    linspace,
    logspace,
    array,
    asarray,
    ascontiguousarray,
    asfortranarray,
    copy,
    fromiter,
    frombuffer,
)
from _array.elementwise import (
    add,
    subtract,
    multiply,
    maximum,
    minimum,
    fmax,
    fmin,
    bitwise_and,
    bitwise_or,
    bitwise_xor,
    gcd,
    lcm,
    floor_divide,
    remainder,
    fmod,
    left_shift,
    right_shift,
    divide,
    power,
    square,
    positive,
    negative,
    invert,
    sign,
    conjugate,
    reciprocal,
    floor,
    ceil,
    trunc,
    absolute,
    isnan,
    isinf,
    isfinite,
    signbit,
    equal,
    not_equal,
    less,
    less_equal,
    greater,
    greater_equal,
    logical_and,
    logical_or,
    logical_xor,
    logical_not,
    where,
    clip,
    around,
    isclose,
    astype,
    real,
    imag,
    angle,
    nan_to_num,
)
from _array.mathematics import (
    sqrt,
    rint,
    radians,
    degrees,
    fabs,
    exp,
    log,
    log10,
    sin,
    cos,
    tan,
    sinh,
    cosh,
    tanh,
    arcsin,
    arccos,
    arctan,
    arcsinh,
    arccosh,
    arctanh,
    exp2,
    expm1,
    log2,
    log1p,
    cbrt,
    copysign,
    arctan2,
    hypot,
    nextafter,
    logaddexp,
)
from _array.elementwise import divmod, float_power, frexp, isscalar, ldexp, modf
from _array.limits import finfo, iinfo
from _array.shaping import (
    reshape,
    ravel,
    transpose,
    swapaxes,
    moveaxis,
    expand_dims,
    squeeze,
    atleast_1d,
    atleast_2d,
    flip,
    flipud,
    fliplr,
    rot90,
    broadcast_to,
    diagonal,
    shape,
    size,
    ndim,
    may_share_memory,
)
from _array.joining import (
    concatenate,
    stack,
    vstack,
    hstack,
    column_stack,
    append,
    array_split,
    split,
    roll,
    tile,
    repeat,
    take,
    delete,
    insert,
    pad,
    meshgrid,
    diag,
    fill_diagonal,
    triu,
    tril,
)
from _array.reductions import (
    sum,
    prod,
    any,
    all,
    max,
    min,
    ptp,
    count_nonzero,
    trace,
    mean,
    var,
    std,
    average,
    nansum,
    nanmean,
    nanmax,
    nanmin,
    allclose,
    array_equal,
    cumsum,
    cumprod,
)
from _array.searching import (
    argmax,
    argmin,
    sort,
    argsort,
    lexsort,
    searchsorted,
    digitize,
    flatnonzero,
    nonzero,
    argwhere,
    unravel_index,
    unique,
    isin,
    bincount,
)
from _array.linear import matmul, dot, vdot, inner, outer, kron, cross, correlate, convolve
from _array.statistics import (
    median,
    quantile,
    percentile,
    histogram,
    diff,
    gradient,
    trapezoid,
    interp,
    polyval,
    cov,
    corrcoef,
    hanning,
    hamming,
    blackman,
    sinc,
)
from _array.dtypes import dtype
from _array.ndarray import ndarray
from _array.picking import shares_memory
from _array.printing import array2string, printoptions, set_printoptions
from _array.coordinates import indices, ix_, ndenumerate, ndindex, take_along_axis
from _array.joining import copyto, dstack, hsplit, vsplit
from _array.elementwise import heaviside, iscomplexobj, select
from numpy import fft, lib, linalg
from _intrinsics import each
from postyp import (
    Bool,
    Complex64,
    Float16,
    Float32,
    Float64,
    Int16,
    Int32,
    Int64,
    Int8,
    UInt16,
    UInt32,
    UInt64,
    UInt8,
)

int8 = Int8
int16 = Int16
int32 = Int32
int64 = Int64
uint8 = UInt8
uint16 = UInt16
uint32 = UInt32
uint64 = UInt64
float16 = Float16
float32 = Float32
float64 = Float64
bool_ = Bool
complex64 = Complex64
complex128 = complex

byte = Int8
ubyte = UInt8
short = Int16
ushort = UInt16
intc = Int32
uintc = UInt32
longlong = Int64
ulonglong = UInt64
half = Float16
single = Float32
double = Float64
bool = Bool
int_ = Int64
intp = Int64
uint = UInt64
csingle = Complex64
cdouble = complex

generic = __intrinsic__("AnyDtype")
number = __intrinsic__("AnyDtype")
integer = __intrinsic__("AnyDtype")
signedinteger = __intrinsic__("AnyDtype")
unsignedinteger = __intrinsic__("AnyDtype")
inexact = __intrinsic__("AnyDtype")
floating = __intrinsic__("AnyDtype")
complexfloating = __intrinsic__("AnyDtype")

newaxis = None


class errstate:
    """Arrays never warn here, so there is nothing to silence."""

    def __init__[Ks](self, **actions: Ks) -> None:
        for _, action in each(actions):
            if action != "ignore" and action != "warn":
                raise ValueError(f"postc's errstate() cannot {action!r}")

    def __enter__(self) -> None:
        pass

    def __exit__[Ts](self, *details: Ts) -> None:
        pass


abs = absolute
amax = max
amin = min
round = around
true_divide = divide
mod = remainder
pow = power
conj = conjugate
bitwise_not = invert
deg2rad = radians
rad2deg = degrees
concat = concatenate
asin = arcsin
acos = arccos
atan = arctan
atan2 = arctan2
fix = trunc
