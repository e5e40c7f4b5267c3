"""Pseudo-random numbers: for a seed, the same as CPython's."""

from typing import MutableSequence, Sequence

from _random.generator import Random
from _random.system import SystemRandom as SystemRandom

_SHARED = Random()


def seed[S](a: S = None) -> None:
    _SHARED.seed(a)


def getstate() -> tuple[int, tuple[int, ...], float | None]:
    return _SHARED.getstate()


def setstate(state: tuple[int, tuple[int, ...], float | None]) -> None:
    _SHARED.setstate(state)


def random() -> float:
    return _SHARED.random()


def getrandbits(k: int, /) -> int:
    return _SHARED.getrandbits(k)


def randbytes(n: int) -> bytes:
    return _SHARED.randbytes(n)


def randrange(start: int, stop: int | None = None, step: int = 1) -> int:
    return _SHARED.randrange(start, stop, step)


def randint(a: int, b: int) -> int:
    return _SHARED.randint(a, b)


def choice[T](seq: Sequence[T]) -> T:
    return _SHARED.choice(seq)


def shuffle[T](x: MutableSequence[T]) -> None:
    _SHARED.shuffle(x)


def sample[T, C](population: Sequence[T], k: int, *, counts: C = None) -> list[T]:
    return _SHARED.sample(population, k, counts=counts)


def choices[T, W, C](
    population: Sequence[T], weights: W = None, *, cum_weights: C = None, k: int = 1
) -> list[T]:
    return _SHARED.choices(population, weights, cum_weights=cum_weights, k=k)


def uniform(a: float, b: float) -> float:
    return _SHARED.uniform(a, b)


def triangular(low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
    return _SHARED.triangular(low, high, mode)


def gauss(mu: float = 0.0, sigma: float = 1.0) -> float:
    return _SHARED.gauss(mu, sigma)


def normalvariate(mu: float = 0.0, sigma: float = 1.0) -> float:
    return _SHARED.normalvariate(mu, sigma)


def lognormvariate(mu: float, sigma: float) -> float:
    return _SHARED.lognormvariate(mu, sigma)


def expovariate(lambd: float = 1.0) -> float:
    return _SHARED.expovariate(lambd)


def paretovariate(alpha: float) -> float:
    return _SHARED.paretovariate(alpha)


def weibullvariate(alpha: float, beta: float) -> float:
    return _SHARED.weibullvariate(alpha, beta)


def vonmisesvariate(mu: float, kappa: float) -> float:
    return _SHARED.vonmisesvariate(mu, kappa)


def gammavariate(alpha: float, beta: float) -> float:
    return _SHARED.gammavariate(alpha, beta)


def betavariate(alpha: float, beta: float) -> float:
    return _SHARED.betavariate(alpha, beta)


def binomialvariate(n: int = 1, p: float = 0.5) -> int:
    return _SHARED.binomialvariate(n, p)
