"""What NumPy refuses at run time, with its exception classes and texts."""

import numpy as np


def attempt(case: int) -> None:
    v, m, small = np.arange(4), np.zeros((2, 3)), np.zeros(2, dtype=np.uint8)
    frozen = np.frombuffer(b"abcd", dtype=np.uint8)
    big = 300 + case
    try:
        match case:
            case 0: print(v[4])
            case 1: print(m[1, -4])
            case 2: print(m[0, 0, 0])
            case 3: print(v[[1, 7]])
            case 4: print(v[np.array([True, False])])
            case 5: print(m[[0, 1], [0, 1, 2]])
            case 6: print(m + v)
            case 7: m += v
            case 8: m[0] += m
            case 9: m[:] = v
            case 10: v[[0, 1]] = v
            case 11: v += 0.5
            case 12: v /= 2
            case 13: print(small + big)
            case 14: small[0] = big
            case 15: v[0] = np.nan
            case 16: frozen[0] = 1
            case 17: frozen += 1
            case 18: frozen[frozen > 0] = 1
            case 19: print(m.reshape(4, 2))
            case 20: print(m.reshape(-1, 4))
            case 21: print(m.reshape(4, -1))
            case 22: print(m.sum(axis=2))
            case 23: print(v[:0].max())
            case 24: print(v[:0].argmin())
            case 25: print(m @ m)
            case 26: print(np.dot(m, v))
            case 27: print(np.concatenate([m, m.T]))
            case 28: print(np.stack([m, m.T]))
            case 29: print(np.zeros(-1))
            case 30: print(np.array([[1, 2], [3]]))
            case 31: print(bool(v))
            case 32: print(float(v))
            case 33: print(v ** -1)
            case 34: print(v[::0])
            case 35: print(f"{v:.2f}")
            case 36: print(np.frombuffer(b"abc", dtype=np.int16))
            case 37: print(np.array([big], dtype=np.int8))
            case 38: v[0] = v
            case 39: v[v > 0] = v[:2]
            case 40: a, b = v
            case 41: print(v[:0].mean(), v[:0].sum(), np.median(v[:0]))
    except (ValueError, IndexError, TypeError, OverflowError) as error:
        print(case, type(error).__name__, error)


for number in range(42):
    attempt(number)
