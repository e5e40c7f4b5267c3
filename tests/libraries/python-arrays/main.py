import array
import ctypes

import lib
import numpy as np

data = np.arange(6.0)
print(lib.total(data[::-2]), lib.total(array.array("d", [1, 2])), lib.total(data[:0]))
print(lib.total((ctypes.c_double * 2)(3, 4)), lib.total(memoryview(data.tobytes()).cast("d")))
buffer = bytearray(b"ab")
lib.clear(buffer)
print(buffer, lib.same(data) is data)

m = np.arange(9).reshape(3, 3)
part = lib.corner(m)
part[0, 0] = -1
del m
print(type(part).__name__, part.tolist(), part.dtype, part.strides)
z = lib.every_kind(np.array([True, False]), np.full(1, 0.5, np.float16), np.ones(2, np.complex64))
print(z.tolist(), z.dtype)
start = np.ones(2)
print(lib.fit([data[:2], data[4:]]), lib.fit([data[:2]], start).weights is start, start)
lib.table()[1] = 9.0
print(lib.table())
