"""Prints a digest of every result, which must be the same whatever the instructions or threads."""

import hashlib
import inspect
import sys
import warnings

import lib
import mpmath
import numpy as np
import source

random = np.random.default_rng(7)
digest = hashlib.sha256()
SAMPLES = int(sys.argv[1]) if sys.argv[1:] else 400
mpmath.mp.prec = 200


def bits(array):
    return np.where(array != array, np.nan, array).astype(array.dtype).tobytes()


def check_layouts(ufunc, *operands):
    """An element is the same alone, at any position and with any stride."""
    whole = ufunc(*operands)
    digest.update(bits(whole))
    alone = np.array([ufunc(*items) for items in zip(*operands)])
    assert bits(alone) == bits(whole), ufunc
    for part in (slice(3, None), slice(None, None, -1), slice(1, None, 3), slice(0, 129)):
        assert bits(ufunc(*(operand[part] for operand in operands))) == bits(whole[part]), ufunc
    spread = np.zeros(2 * len(whole), whole.dtype)
    assert bits(ufunc(*operands, out=spread[::2])) == bits(whole) and not spread[1::2].any()
    if whole.dtype == operands[0].dtype:
        own = operands[0].copy()
        assert bits(ufunc(own, *operands[1:], out=own)) == bits(whole), ufunc
    same = [np.full_like(operand, operand[5]) for operand in operands[1:]]
    assert bits(ufunc(operands[0], *(it[5] for it in same))) == bits(ufunc(operands[0], *same))
    return whole


def check_kernel(name, *operands, tolerance=0.0):
    kernel = inspect.unwrap(getattr(source, name))
    got = check_layouts(getattr(lib, name), *operands)
    plain = [it if it.itemsize == 4 else it.tolist() for it in operands]
    wanted = np.array([kernel(*items) for items in zip(*plain)])
    assert np.allclose(got, wanted, tolerance, tolerance), name


def check_kernels():
    x, y = random.uniform(-8, 8, (2, 700))
    x[::50], y[::70] = 0.0, 0.0
    with np.errstate(all="raise"):
        for name in ("branches", "escape", "nested", "counted", "inside"):
            check_kernel(name, x, y)
        for name in ("crossed", "recursive"):
            check_kernel(name, x, y, tolerance=1e-12)
        check_kernel("collatz", random.integers(-3, 5000, 700))
        check_kernel("narrow", x.astype(np.float32), random.integers(-9, 20, 700, dtype=np.int32))
        check_kernel("turned", x + 1j * y, y)


def check_rounding():
    sizes = [0, 5e-324, 0.3, 0.5, 0.7, 1, 1.5, 2.5, 2**51 + 0.5, 2**52 - 0.5, 2**52 + 1, 1e300]
    x = np.array([*sizes, np.inf, np.nan, *(-np.array(sizes, float)), -np.inf, *[0.49] * 5])
    for which, peer in enumerate([np.rint, np.trunc, np.floor, np.ceil]):
        with np.errstate(all="raise"):
            assert bits(lib.rounded(x, which)) == bits(peer(x)), peer


def check_errors_and_threads():
    x = random.uniform(0.5, 8, 400_000)
    digest.update(bits(lib.refusing(x)) + bits(lib.norm(x.reshape(-1, 40))))
    running = x[0]
    for item in x[1:].tolist():
        running = source.gather.__wrapped__(running, item)
    assert lib.gather.accumulate(x)[-1] == running == lib.gather.reduce(x, initial=None)
    for at, value, warning in [(300_001, 0.0, "divide"), (17, -1.0, "invalid"), (9, -10.0, None)]:
        odd = x.copy()
        odd[at] = value
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            lib.refusing(odd)
        assert [str(it.message).split()[0] for it in caught] == ([warning] if warning else [])
    x[[350_000, 390_000]] = 101.0, 102.0
    try:
        lib.refusing(x)
    except ValueError as error:
        assert str(error) == "101.0 is too large"
    else:
        raise AssertionError("no error")


def everywhere(low, high):
    """Uniform, then of every magnitude, then close to 0, to 1 and to multiples of pi / 2."""
    signs = random.choice([-1, 1], SAMPLES)
    parts = [
        random.uniform(max(low, -4), 4, 2 * SAMPLES),
        random.uniform(low, high, SAMPLES),
        signs * 2.0 ** random.uniform(-1074, 1023, SAMPLES),
        signs * 2.0 ** random.uniform(-60, 22, SAMPLES),
        1 + signs * 2.0 ** random.uniform(-53, 0, SAMPLES),
        random.integers(1, 660_000, SAMPLES) * (np.pi / 2),
    ]
    return np.concatenate(parts)


def worst_error(got, exact):
    """In units of the last place."""
    pairs = ((value, own) for value, own in zip(got.tolist(), exact) if np.isfinite(value))
    return max(abs(value - own) / np.spacing(abs(float(own))) for value, own in pairs)


def check_accuracy():
    special = np.array([0.0, -0.0, 1.0, -1.0, np.inf, -np.inf, np.nan, 5e-324, 1e308, -1e308])
    own = {"exp2": lambda x: 2**x, "log2": lambda x: mpmath.log(x, 2)}
    errors = {}
    for name in "exp exp2 expm1 log log2 log10 log1p sin cos tan sinh cosh tanh".split():
        ufunc, peer = getattr(lib, name), getattr(np, name)
        x = everywhere(0 if "log" in name else -750, 750)
        got, wanted = check_layouts(ufunc, np.append(x[:300], special))[300:], peer(special)
        is_exact = (wanted == 0) | ~np.isfinite(wanted)
        assert bits(got[is_exact]) == bits(wanted[is_exact]), name
        assert np.allclose(ufunc(x), peer(x), 1e-14, 1e-320, equal_nan=True), name
        x = x[np.isfinite(peer(x)) & (("exp" not in name) | (x > -1100))]
        exact = own.get(name) or getattr(mpmath, name)
        errors[name] = worst_error(ufunc(x), [exact(mpmath.mpf(item)) for item in x.tolist()])
    x = np.abs(everywhere(0, 30))
    y = random.uniform(-700, 700, len(x)) / np.log(x) * random.choice([1, 0.01], len(x))
    errors["pow"] = worst_error(lib.power(x, y), map(mpmath.power, x.tolist(), y.tolist()))
    x, y = (
        grid.ravel()
        for grid in np.meshgrid(np.append(special, [2, 10, -3]), np.append(special, [2, 3]))
    )
    assert np.allclose(check_layouts(lib.power, x, y), np.power(x, y), 1e-15, 0, equal_nan=True)
    whole = np.arange(1.0, 20.0)
    assert (lib.power(whole, 3) == whole * whole * whole).all()
    assert (lib.log10(10**whole) == whole).all() and (lib.log2(lib.exp2(whole)) == whole).all()
    if sys.argv[1:]:
        print({name: round(float(error), 2) for name, error in errors.items()})
    # The C library's own cosh, which takes the largest arguments, can be further out.
    assert all(error < (2 if name in ("sinh", "cosh") else 1.1) for name, error in errors.items())


check_kernels()
check_rounding()
check_errors_and_threads()
with np.errstate(all="ignore"):
    check_accuracy()
print(digest.hexdigest())
