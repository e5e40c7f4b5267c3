"""Random: seeding, integers and sequences. It draws the same words, in order, as CPython."""

from __future__ import annotations

from bisect import bisect_right
from itertools import accumulate
from math import isfinite
from typing import MutableSequence, Sequence

from _builtins.bytes import as_bytes
from _builtins.checks import raise_index_error, raise_overflow, raise_type_error, raise_value_error
from _builtins.int import magnitude
from _intrinsics import (
    exact_ints,
    inline,
    is_float,
    is_integer,
    is_small,
    native,
    raw_convert,
    raw_shift_left,
    raw_shift_right,
)
from _os.process import urandom
from _random.distributions import Distributions
from _hashes.digests import sha512
from _random.twister import WORDS, Twister


@native
def _key_from_bits(bits: int) -> list[int]:
    high = bits >> 32 & 0xFFFFFFFF
    return [bits & 0xFFFFFFFF, high] if high != 0 else [bits]


def _key_from_bytes(data: bytes) -> list[int]:
    """The words of a big-endian number, lowest first."""
    digits = data.lstrip(b"\0") or b"\0"
    return [int.from_bytes(digits[max(end - 4, 0) : end]) for end in range(len(digits), 0, -4)]


def _key[S](seed: S) -> list[int]:
    if seed is None:
        return _key_from_bytes(urandom(4 * WORDS))
    elif isinstance(seed, int) or is_integer(seed):
        if not is_small(seed):
            return _key_from_bytes(abs(seed).to_bytes(seed.bit_length() // 8 + 1))
        return _key_from_bits(raw_convert(magnitude(seed), int))
    elif isinstance(seed, float) or is_float(seed):
        return _key_from_bits(hash(seed))
    else:
        data = seed.encode() if isinstance(seed, str) else bytes(as_bytes(seed))
        return _key_from_bytes(data + sha512(data).digest())


class Random(Distributions):
    gauss_next: float | None
    _twister: Twister

    def __init__[S](self, x: S = None) -> None:
        self._twister = Twister()
        self.seed(x)

    def seed[S](self, a: S = None) -> None:
        self._twister.seed(_key(a))
        self.gauss_next = None

    def getstate(self) -> tuple[int, tuple[int, ...], float | None]:
        words = [self._twister.get(index) for index in range(WORDS)]
        return 3, tuple(words + [self._twister.position]), self.gauss_next

    def setstate(self, state: tuple[int, tuple[int, ...], float | None]) -> None:
        version, words, pending = state
        if version != 3:
            raise_value_error(
                f"state with version {version} passed to Random.setstate() of version 3"
            )
        if len(words) != WORDS + 1:
            raise_value_error("state vector is the wrong size")
        if not 0 <= words[WORDS] <= WORDS:
            raise_value_error("invalid state")
        for index in range(WORDS):
            self._twister.set(index, words[index])
        self._twister.position = words[WORDS]
        self.gauss_next = pending

    def random(self) -> float:
        high = self._twister.word() >> 5
        return (raw_shift_left(high, 26) | self._twister.word() >> 6) / 9007199254740992.0

    @inline
    def _bits(self, count: int) -> int:
        """At least one."""
        if count <= 32:
            return raw_shift_right(self._twister.word(), 32 - count)
        if count > 61 and exact_ints():
            return self._many_bits(count)
        low = self._twister.word()
        return raw_shift_left(raw_shift_right(self._twister.word(), 64 - count), 32) | low

    def _many_bits(self, count: int) -> int:
        data = bytearray()
        for left in range(count, 0, -32):
            data.extend((self._twister.word() >> max(32 - left, 0)).to_bytes(4, "little"))
        return int.from_bytes(data, "little")

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise_value_error("number of bits must be non-negative")
        if k > 63 and not exact_ints():
            raise_overflow()
        return 0 if k == 0 else self._bits(k)

    def randbytes(self, n: int) -> bytes:
        if n < 0:
            raise_value_error("number of bits must be non-negative")
        data = bytearray()
        while len(data) < n:
            size = min(n - len(data), 4)
            data.extend(self._bits(8 * size).to_bytes(size, "little"))
        return bytes(data)

    def _below(self, limit: int) -> int:
        count = limit.bit_length()
        while True:
            drawn = self._bits(count)
            if drawn < limit:
                return drawn

    @inline
    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            if step != 1:
                raise_type_error("Missing a non-None stop argument")
            if start <= 0:
                raise_value_error("empty range for randrange()")
            return self._below(start)
        if step != 1:
            return self._in_steps(start, stop, step)
        if stop <= start:
            raise_value_error(f"empty range in randrange({start}, {stop})")
        return start + self._below(stop - start)

    def _in_steps(self, start: int, stop: int, step: int) -> int:
        if step == 0:
            raise_value_error("zero step for randrange()")
        count = range(start, stop, step)._count()
        if count == 0:
            raise_value_error(f"empty range in randrange({start}, {stop}, {step})")
        return start + step * self._below(count)

    def randint(self, a: int, b: int) -> int:
        if b < a:
            raise_value_error(f"empty range in randrange({a}, {b + 1})")
        return a + self._below(b - a + 1)

    def choice[T](self, seq: Sequence[T]) -> T:
        if len(seq) == 0:
            raise_index_error("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle[T](self, x: MutableSequence[T]) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample[T, C](self, population: Sequence[T], k: int, *, counts: C = None) -> list[T]:
        if counts is None:
            return [population[index] for index in self._distinct(len(population), k)]
        else:
            ends = list(accumulate(counts))
            if len(ends) != len(population):
                raise_value_error("The number of counts does not match the population")
            total = ends.pop()
            if total <= 0:
                raise_value_error("Total of counts must be greater than zero")
            return [population[bisect_right(ends, index)] for index in self._distinct(total, k)]

    def _distinct(self, limit: int, count: int) -> list[int]:
        if not 0 <= count <= limit:
            raise_value_error("Sample larger than population or is negative")
        # The two methods draw differently, so the threshold between them must be CPython's.
        table = 0 if count <= 5 else 1
        while 0 < table < 3 * count:
            table *= 4
        if limit > 21 + table:
            chosen: dict[int, None] = {}
            while len(chosen) < count:
                chosen[self._below(limit)] = None
            return list(chosen)
        left = list(range(limit))
        picked: list[int] = []
        for _ in range(count):
            at = self._below(len(left))
            picked.append(left[at])
            left[at] = left[-1]
            left.pop()
        return picked

    def choices[T, W, C](
        self, population: Sequence[T], weights: W = None, *, cum_weights: C = None, k: int = 1
    ) -> list[T]:
        if weights is not None:
            if cum_weights is not None:
                raise_type_error("Cannot specify both weights and cumulative weights")
            return self._weighted(population, list(accumulate(weights)), k)
        elif cum_weights is not None:
            return self._weighted(population, cum_weights, k)
        else:
            return [population[int(self.random() * len(population))] for _ in range(k)]

    def _weighted[T, W](self, population: Sequence[T], ends: Sequence[W], count: int) -> list[T]:
        if len(ends) != len(population):
            raise_value_error("The number of weights does not match the population")
        total = float(ends[-1])
        if total <= 0.0:
            raise_value_error("Total of weights must be greater than zero")
        if not isfinite(total):
            raise_value_error("Total of weights must be finite")
        last = len(ends) - 1
        return [
            population[bisect_right(ends, self.random() * total, 0, last)] for _ in range(count)
        ]
