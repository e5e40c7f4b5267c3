"""Compares the bare-metal mathematics, built for this machine, with the C library's."""

import ctypes
import math
import random
import sys

EXACT = "sqrt rint floor ceil trunc fmod remainder nextafter copysign".split()
CLOSE = "exp exp2 expm1 log log2 log10 log1p cbrt pow hypot atan2 sin cos tan".split()
CLOSE += "asin acos atan sinh cosh tanh asinh acosh atanh".split()
BINARY = "fmod remainder nextafter copysign pow hypot atan2".split()
MOST_ULPS = 4

edges = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 10.0, 710.0, math.pi, 5e-324, 1e-308, 1.7e308]
edges += [math.inf, math.nan]
edges += [-edge for edge in edges]
random.seed(1)


def sample():
    return random.uniform(-1, 1) * 2.0 ** random.choice([0, 1, 3, 9, random.randint(-1074, 1023)])


ours, theirs = ctypes.CDLL(sys.argv[1]), ctypes.CDLL("libm.so.6")
for name in EXACT + CLOSE:
    count = 2 if name in BINARY else 1
    functions = [getattr(library, name) for library in (ours, theirs)]
    for function in functions:
        function.restype, function.argtypes = ctypes.c_double, [ctypes.c_double] * count
    inputs = [(x, y)[:count] for x in edges for y in edges]
    for arguments in inputs + [[sample() for _ in range(count)] for _ in range(1500)]:
        got, wanted = (function(*arguments) for function in functions)
        is_close = (
            name in CLOSE and 0 < abs(got - wanted) <= MOST_ULPS * math.ulp(wanted) < math.inf
        )
        if repr(got) != repr(wanted) and not is_close:
            print(name, arguments, got, wanted)
            break
print("compared", len(EXACT + CLOSE), "functions")
