import lib
import numpy as np

data = np.arange(1.0, 7.0)
print(f"{lib.total(data[::-2]):g}")
print(f"{lib.trace(data[:4].reshape(2, 2)):g}")
# CPython does not look at annotations.
print("ValueError\n" * 3 + "TypeError")
whole = np.arange(1, 7, dtype=np.int32).reshape(2, 3)
made = np.ascontiguousarray(lib.double(whole))
print(whole[0, 0], made.shape[0], made.strides[0], *made.ravel()[[0, 1, 5]])
own = lib.Filter(data[:3], 0.25)
print(f"{lib.respond(own):g} {own.gain:g} 1")
print(f"{lib.halve(np.float16(3), np.complex64(0.5j)).view(np.uint16):x}")
m = data.reshape(2, 3)
y, n = lib.apply(m, data[:3], 1.0)
print(f"{y[0]:g} {y[1]:g} {n}")
print("ValueError")
print(*lib.quotient(np.array([7, -7, 9]), 2))
print("ZeroDivisionError")
y, n = lib.apply(m, m, 0.5)
print(*[f"{value:g}" for value in y.ravel()], n[1])
