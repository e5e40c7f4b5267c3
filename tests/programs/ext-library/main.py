"""Python objects as arguments of the built-in functions and the library."""

import base64
import collections
import io
import math
import os
import struct
import sys
import zlib
from typing import Any

import empty  # noqa: F401


def main() -> None:
    l: Any = [3, 1, 2]; d: Any = {"a": 1}; s: Any = "abc"; b: Any = b"xy"; n: Any = 2; f: Any = 2.567
    it: Any = l.__iter__()
    print(list(it), tuple(l.__iter__()), sorted(l.__iter__()), set(l.__iter__()), sum(l), max(l), min(l), any(l), all(l))
    print(dict(d), dict(d.items()))
    print(bytes(b), bytes(l), bytes(n))
    print(bytearray(b), bytearray(l), bytearray(n))
    print(",".join(s), b"-".join([b, b]), b"a" + b, "a" + s)
    print(round(f), round(f, 1), abs(n), divmod(n, 2), pow(n, 3), int(f), float(n), complex(n))
    print(list(range(n)), [1, 2, 3][n], "abc"[n], [0] * n, "ab"[:n])
    print(list(enumerate(l)), list(zip(l, s)), list(reversed(l)), list(reversed(d)), next(iter(l)), next(l.__iter__(), None))
    print(hex(n), bin(n), oct(n), chr(n + 95), ord(s[0]), int(s, 16), str(b, "ascii"), format(f, ".1f"), f"{n:03d}", "%s %d" % (s, n))
    print(math.sqrt(n), math.floor(f), math.isnan(f), math.ceil(f))
    out = io.BytesIO(); out.write(b); sys.stdout.write(s)
    print(out.getvalue(), struct.unpack("<H", b), struct.pack("<H", n), base64.b64encode(b), int.from_bytes(b, "big"), zlib.crc32(b))
    x, y, z = l
    first, *rest = l
    print(x, y, z, first, rest, [*l], {**d}, s in "abcd", n in [1, 2], b in b"xyz", "abc".startswith(s), b"xy".find(b))
    xs: list[int] = [0]; xs.extend(l); xs += l; m: dict[str, int] = {}; m.update(d); ba = bytearray(); ba.extend(b); ba += b
    print(isinstance(l, (list, tuple)), isinstance(n, int | str), type(n) is int, type(l) == list, type(n), ascii(s), xs, m, ba, collections.Counter(s), struct.pack("2s", b), os.path.exists(s))
    match n:
        case 2: print("two")
        case _: print("other")
    match s:
        case int(): print("int")
        case str(): print("str")
    print(l, l.__len__(), l.__getitem__(0), s.__class__.__name__, s.__hash__() == hash(s))


main()
