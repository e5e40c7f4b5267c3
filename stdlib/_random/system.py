"""SystemRandom: the methods of `Random`, on words from the operating system."""

from __future__ import annotations

from typing import NoReturn

from _os.process import urandom
from _random.generator import Random
from _random.twister import WORDS, Twister


class _Entropy(Twister):
    def _refill(self) -> None:
        """With one word, since a forked child would repeat any that were kept."""
        self.position = WORDS - 1
        self.set(self.position, int.from_bytes(urandom(4)))


class SystemRandom(Random):
    def __init__[S](self, x: S = None) -> None:
        self._twister = _Entropy()
        self._twister.position = WORDS

    def seed[S](self, a: S = None) -> None:
        pass

    def getstate(self) -> NoReturn:
        raise NotImplementedError("System entropy source does not have state.")

    def setstate(self, state: tuple[int, tuple[int, ...], float | None]) -> None:
        self.getstate()
