"""A kernel is computed in blocks of lanes, and its branch becomes a selection."""

import math

import numpy as np
from postpyc import vectorize
from postyp import Float64


@vectorize
def kernel(x: Float64) -> Float64:
    return math.exp(x) if x > 1.0 else -x


print(kernel(np.arange(3.0))[0])
