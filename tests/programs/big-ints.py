# postc: everywhere
# postc: not-on wasm32-wasi
"""Every operation on ints, over seeded operands round each edge of how they are held."""

import math
import random
import struct
import sys
import zlib

FIRST_HANDLE = 0x6B1D5EED9E370000


def operands():
    edges = [1 << bits for bits in (0, 5, 31, 32, 53, 59, 61, 62, 63, 64, 96, 127, 128, 192)]
    edges += [FIRST_HANDLE, FIRST_HANDLE + 7, FIRST_HANDLE + (1 << 32), 10**19, 10**38]
    numbers = [edge + step for edge in edges for step in (-1, 0, 1)]
    source = random.Random(2**70 + 3)
    numbers += [
        source.getrandbits(bits) for bits in (20, 60, 62, 64, 65, 130, 700, 2100, 4200, 9000)
    ]
    # Long runs of ones and zeros make a division correct its guesses.
    numbers += [(1 << 4160) - (1 << 2048), (1 << 2112) - 1, (1 << 191) + (1 << 64) - 1]
    return numbers + [-number for number in numbers]


def attempt(compute):
    try:
        return compute()
    except (ArithmeticError, ValueError, struct.error) as error:
        return f"{type(error).__name__}: {error}"


def summary(name, results):
    print(name, len(results), zlib.crc32(" ".join(results).encode()))


def pairs(name, numbers, operation):
    summary(name, [attempt(lambda: operation(a, b)) for a in numbers for b in numbers])


def each(name, numbers, operation):
    summary(name, [attempt(lambda: operation(a)) for a in numbers])


def operators(numbers):
    pairs("+ - *", numbers, lambda a, b: f"{a + b:x} {a - b:x} {a * b:x}")
    pairs("// %", numbers, lambda a, b: f"{a // b:x} {a % b:x}")
    pairs("& | ^", numbers, lambda a, b: f"{a & b:x} {a | b:x} {a ^ b:x}")
    pairs("order", numbers, lambda a, b: f"{a < b} {a <= b} {a == b} {a != b} {max(a, b):x}")
    pairs("/", numbers, lambda a, b: repr(a / b))
    pairs(
        "masked", numbers, lambda a, b: f"{a * b + 7 & 2**64 - 1} {(a ^ b) % 2**64} {a - b & 255}"
    )
    pairs("modular", numbers, lambda a, b: f"{a * b % (2**61 - 1)} {(a * 31 + 5) % b:x}")
    pairs("gcd", numbers[::3], lambda a, b: f"{math.gcd(a, b):x} {math.lcm(a, b):x}")
    pairs("pow", numbers[::3], lambda a, b: f"{pow(a, 65537, b):x} {pow(3, b % 2**70, a):x}")
    pairs("inverse", numbers[::3], lambda a, b: f"{pow(a, -1, b):x}")
    for count in (0, 1, 2, 31, 60, 61, 62, 63, 64, 65, 128, 1000, -1):
        each(f"shift {count}", numbers, lambda a: f"{a << count:x} {a >> count:x}")
    each("unary", numbers, lambda a: f"{-a:x} {~a:x} {abs(a):x} {bool(a)} {a**3:x} {a >> 2**70}")


def conversions(numbers):
    each(
        "text", numbers, lambda a: f"{a} {a!r} {hex(a)} {oct(a)} {bin(a)} {'%d %X %5o' % (a, a, a)}"
    )
    each("format", numbers, lambda a: f"{a:,} {a:+_b} {a:#040X} {a:*^50o} {a:045,d}")
    each("as float", numbers, lambda a: f"{float(a)!r} {a:.3e} {a * 0.5} {int(float(a)):x}")
    each("beside float", numbers, lambda a: f"{a < 1e19} {a == 2.0**64} {a > 0.5} {a < math.inf}")
    each(
        "parse", numbers, lambda a: f"{int(str(a)) == a} {int(hex(a), 0) == a} {int(f'{a:_}', 36)}"
    )
    each("bits", numbers, lambda a: f"{a.bit_length()} {a.bit_count()} {hash(a)} {hash((a, 1))}")
    each("round", numbers, lambda a: f"{round(a, -1)} {round(a, -19)} {round(a, -40)} {round(a)}")
    each("roots", numbers, lambda a: f"{math.isqrt(a)} {math.log(a):.9f} {math.log10(a):.9f}")
    for size in (8, 9, 16, 1200):
        each(f"bytes {size}", numbers, lambda a: a.to_bytes(size).hex())
        each("signed", numbers, lambda a: a.to_bytes(size, "little", signed=True).hex())
    for signed in (False, True):
        data = [abs(a).to_bytes((a.bit_length() + 7) // 8) for a in numbers]
        each("from_bytes", data, lambda raw: hex(int.from_bytes(raw, signed=signed)))
    each("Q", numbers, lambda a: str(struct.unpack("<Q", struct.pack("<Q", a))))
    each("q", numbers, lambda a: str(struct.unpack(">q", struct.pack(">q", a))))
    print(math.floor(-1e30), round(2.5e19), (1e-20).as_integer_ratio(), int(-7.7e18))


def library():
    print(math.factorial(25), math.comb(100, 50), math.perm(80, 40), math.prod(range(1, 30)))
    print(sum([sys.maxsize] * 3), divmod(-(10**30), 7), (-1) ** 10**30, 0 << 10**30)
    wide = range(-(10**20), 10**20, 3 * 10**19)
    print(wide, list(wide), wide[-2], 2 * 10**19 in wide, list(reversed(wide))[:2], wide[1::2])
    print([n for n in range(2**63 - 2, 2**63 + 2)], list(enumerate("ab", 2**64 - 1)))
    print({2**64: "a", 2.0**64: "b"}, sorted({10**20, -(10**20), 5}), [1, 2][-(10**30) : 10**30])
    random.seed(10**30)
    print(random.randrange(10**30), random.randint(-(2**64), 2**64), random.getrandbits(64))
    print(attempt(lambda: str(10**4300)), attempt(lambda: str(int("1" * 4301))))
    print(attempt(lambda: str(1 << 10**30)), attempt(lambda: str(len(range(2**63)))))
    sys.set_int_max_str_digits(0)
    print(len(str(7**20000)), int("9" * 5000) % 1009, sys.get_int_max_str_digits())
    print(123456789012345678901234567890123456789012345678901234567890 % 0xFFFF_FFFF_FFFF_FFFF_FFFF)


def fnv(data):
    state = 0xCBF29CE484222325
    for byte in data:
        state ^= byte
        state *= 0x100000001B3
        state &= 0xFFFFFFFFFFFFFFFF
    return state


class Xorshift:
    def __init__(self, seed):
        self.state = seed

    def next(self):
        x = self.state
        x ^= x << 13 & 2**64 - 1
        x ^= x >> 7
        x ^= x << 17 & 2**64 - 1
        self.state = x
        return x


def powers(base):
    value = 1
    while True:
        value *= base
        yield value


kept = 3**100


def survivors(turns):
    """A number outlives much garbage wherever it is held."""
    local, source, stream = 5**100, Xorshift(88172645463325252), powers(-(7**30))
    held = {"list": [11**100] * 5000, "tuple": [13**100]}
    either = [None, -(17**100), 1.5]
    closure = (lambda value: lambda: value)(19**100)
    total = 0
    for turn in range(turns):
        total += source.next() * (local + turn)
        if turn % 5000 == 0:
            total ^= next(stream)
    print(total, local, kept, held["list"][-1], held["tuple"], either, closure())


numbers = operands()
operators(numbers)
conversions(numbers)
library()
print(fnv(b"the quick brown fox"), fnv(b""))
survivors(40_000)
