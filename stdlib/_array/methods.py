"""The methods of arrays: `a.name(...)` is `name(a, ...)`."""

# ruff: noqa: F401

from _array.creation import copy_method as copy
from _array.creation import item, tobytes, tolist
from _array.elementwise import around as round
from _array.elementwise import astype, clip, conjugate
from _array.elementwise import conjugate as conj
from _array.joining import fill, repeat, take
from _array.linear import dot
from _array.reductions import all, any, cumprod, cumsum, max, mean, min, prod, std, sum, trace, var
from _array.searching import argmax, argmin, argsort, nonzero, searchsorted
from _array.searching import sort_method as sort
from _array.shaping import diagonal, flatten, ravel, squeeze, swapaxes, view
from _array.shaping import reshape_method as reshape
from _array.shaping import transpose_method as transpose
