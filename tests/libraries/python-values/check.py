"""What an extension module does that its source does not."""

import sys
import tracemalloc

import lib
import source

assert "numpy" not in sys.modules
assert not hasattr(lib, "_by_x") and not hasattr(lib, "math")

for error, text, call in [
    (TypeError, "floor_divide() argument 'b'", lambda: lib.floor_divide(1, 2.0)),
    (OverflowError, "floor_divide() argument 'a'", lambda: lib.floor_divide(2**63, 1)),
    (OverflowError, "larger() argument 'b'", lambda: lib.larger(1, 2**63)),
    (TypeError, "argument 'x'", lambda: lib.scale("1")),
    (TypeError, "expected str or None, not int", lambda: lib.scale(1.0, note=1)),
    (TypeError, "expected list, not tuple", lambda: lib.join(("a",), b"")),
    (TypeError, "expected str, not bytes", lambda: lib.join([b"a"], b"")),
    (TypeError, "expected Version, not Point", lambda: lib.bump(lib.Point(1.0))),
    (TypeError, "expected bool, not int", lambda: lib.three(1, 2, 3, d=1, e=1)),
    (TypeError, "expected Colour, not str", lambda: lib.paint("r", lib.Mode.READ)),
]:
    try:
        call()
    except error as found:
        assert text in str(found), found
    else:
        raise AssertionError(text)

assert lib.bump(source.Version(1, 2)) == lib.Version(2, 0)

import numpy as np  # noqa: E402

assert lib.three(np.int8(1), np.uint64(2), True, d=np.True_, e=np.complex64(1j)) == 4j
assert lib.scale(np.float32(0.5)) == 1.0


def call_everything(text, points):
    lib.scale(1.5, note=text)
    lib.arrange(points)
    lib.join([text], b"")
    try:
        lib.refuse(2)
    except lib.Badly:
        pass


text, points = "".join(["te", "xt"]), [lib.Point(1.0)]
call_everything(text, points)
watched = (text, points, points[0], None, lib.Point, lib.Badly, lib.Summary)
counts = [sys.getrefcount(each) for each in watched]
tracemalloc.start()
for _ in range(3000):
    call_everything(text, points)
assert tracemalloc.get_traced_memory()[0] < 20_000
tracemalloc.stop()
for _ in range(1_000_000):
    lib.scale(1.5, note=text)
assert all(abs(sys.getrefcount(each) - count) < 10 for each, count in zip(watched, counts))
print("checked")
