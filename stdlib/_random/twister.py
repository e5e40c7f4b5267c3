"""MT19937, Matsumoto and Nishimura's generator of 32-bit words."""

from _builtins.buffer import Buffer
from _intrinsics import inline, raw_convert, raw_shift_left, unlikely, wrapping_add
from postyp import UInt32

WORDS = 624
_REACH = 397


class Twister:
    position: int
    _state: Buffer[UInt32]

    def __init__(self) -> None:
        self._state = Buffer[UInt32].allocate(WORDS)

    @inline
    def get(self, index: int) -> int:
        return raw_convert(self._state.get(index), int)

    @inline
    def set(self, index: int, word: int) -> None:
        """Keeps the low 32 bits."""
        self._state.set(index, raw_convert(word, UInt32))

    def _folded(self, index: int) -> int:
        return self.get(index) ^ self.get(index) >> 30

    def _after(self, index: int) -> int:
        if index + 1 < WORDS:
            return index + 1
        self.set(0, self.get(index))
        return 1

    def seed(self, key: list[int]) -> None:
        """The key is one or more words."""
        self.set(0, 19650218)
        for index in range(1, WORDS):
            self.set(index, self._folded(index - 1) * 1812433253 + index)
        index = 1
        for step in range(max(WORDS, len(key))):
            place = step % len(key)
            mixed = self.get(index) ^ self._folded(index - 1) * 1664525
            self.set(index, mixed + key[place] + place)
            index = self._after(index)
        for _ in range(WORDS - 1):
            self.set(index, (self.get(index) ^ self._folded(index - 1) * 1566083941) - index)
            index = self._after(index)
        self.set(0, 0x80000000)
        self.position = WORDS

    @inline
    def _twist(self, index: int, following: int, distant: int) -> None:
        joined = self.get(index) & 0x80000000 | self.get(following) & 0x7FFFFFFF
        self.set(index, self.get(distant) ^ joined >> 1 ^ -(joined & 1) & 0x9908B0DF)

    def _refill(self) -> None:
        for index in range(WORDS - _REACH):
            self._twist(index, index + 1, index + _REACH)
        for index in range(WORDS - _REACH, WORDS - 1):
            self._twist(index, index + 1, index + _REACH - WORDS)
        self._twist(WORDS - 1, 0, _REACH - 1)
        self.position = 0

    @inline
    def word(self) -> int:
        if unlikely(self.position >= WORDS):
            self._refill()
        word = self.get(self.position)
        self.position = wrapping_add(self.position, 1)
        word ^= word >> 11
        word ^= raw_shift_left(word, 7) & 0x9D2C5680
        word ^= raw_shift_left(word, 15) & 0xEFC60000
        return word ^ word >> 18
