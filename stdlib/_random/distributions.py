"""The distributions. A seed gives CPython's values only with its methods and order of rounding."""

from math import acos, cos, e, exp, floor, lgamma, log, log2, pi, sin, sqrt, tau

from _builtins.checks import raise_value_error
from _intrinsics import mixin


@mixin
class Distributions:
    """Needs `random` and `gauss_next`."""

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        drawn = self.random()
        if mode is not None and high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if drawn > peak:
            return high + (low - high) * sqrt((1.0 - drawn) * (1.0 - peak))
        return low + (high - low) * sqrt(drawn * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Box and Muller's method, which makes two values at a time."""
        pending = self.gauss_next
        if pending is not None:
            self.gauss_next = None
            return mu + pending * sigma
        angle = self.random() * tau
        radius = sqrt(-2.0 * log(1.0 - self.random()))
        self.gauss_next = sin(angle) * radius
        return mu + cos(angle) * radius * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            numerator = 1.7155277699214135 * (self.random() - 0.5)  # 4 / sqrt(2e)
            denominator = 1.0 - self.random()
            ratio = numerator / denominator
            if ratio * ratio / 4.0 <= -log(denominator):
                return mu + ratio * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        return -log(1.0 - self.random()) / lambd

    def paretovariate(self, alpha: float) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * (-log(1.0 - self.random())) ** (1.0 / beta)

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """Best and Fisher's rejection from a wrapped Cauchy distribution."""
        if kappa <= 1e-6:
            return tau * self.random()
        half = 0.5 / kappa
        ratio = half + sqrt(1.0 + half * half)
        while True:
            cosine = cos(pi * self.random())
            excess = cosine / (ratio + cosine)
            drawn = self.random()
            if drawn < 1.0 - excess * excess or drawn <= (1.0 - excess) * exp(excess):
                inverse = 1.0 / ratio
                angle = acos((inverse + cosine) / (1.0 + inverse * cosine))
                return (mu + angle if self.random() > 0.5 else mu - angle) % tau

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0.0 or beta <= 0.0:
            raise_value_error("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return self.expovariate() * beta
        return (self._large_gamma(alpha) if alpha > 1.0 else self._small_gamma(alpha)) * beta

    def _large_gamma(self, shape: float) -> float:
        """Cheng's algorithm GB."""
        root = sqrt(2.0 * shape - 1.0)
        while True:
            first = self.random()
            if 1e-7 < first < 0.9999999:
                area = first * first * (1.0 - self.random())
                exponent = log(first / (1.0 - first)) / root
                value = shape * exp(exponent)
                bound = shape - log(4.0) + (shape + root) * exponent - value
                if bound + (1.0 + log(4.5)) - 4.5 * area >= 0.0 or bound >= log(area):
                    return value

    def _small_gamma(self, shape: float) -> float:
        """Ahrens and Dieter's algorithm GS."""
        span = (e + shape) / e
        while True:
            point = span * self.random()
            in_tail = point > 1.0
            value = -log((span - point) / shape) if in_tail else point ** (1.0 / shape)
            if self.random() <= (value ** (shape - 1.0) if in_tail else exp(-value)):
                return value

    def betavariate(self, alpha: float, beta: float) -> float:
        first = self.gammavariate(alpha, 1.0)
        return 0.0 if first == 0.0 else first / (first + self.gammavariate(beta, 1.0))

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        if n < 0:
            raise_value_error("n must be non-negative")
        if p == 0.0 or p == 1.0:
            return n * int(p)
        if p < 0.0 or p > 1.0:
            raise_value_error("p must be in the range 0.0 <= p <= 1.0")
        if n == 1:
            return int(self.random() < p)
        chance = 1.0 - p if p > 0.5 else p
        count = self._few_hits(n, chance) if n * chance < 10.0 else self._many_hits(n, chance)
        return n - count if p > 0.5 else count

    def _few_hits(self, trials: int, chance: float) -> int:
        """Devroye's method, which jumps from one success to the next."""
        rate = log2(1.0 - chance)
        hits = 0
        tried = 0
        while rate != 0.0:
            tried += floor(log2(self.random()) / rate) + 1
            if tried > trials:
                break
            hits += 1
        return hits

    def _many_hits(self, trials: int, chance: float) -> int:
        """Hörmann's algorithm BTRS."""
        deviation = sqrt(trials * chance * (1.0 - chance))
        slope = 1.15 + 2.53 * deviation
        bend = -0.0873 + 0.0248 * slope + 0.01 * chance
        mode = floor((trials + 1) * chance)
        while True:
            centred = self.random() - 0.5
            margin = 0.5 - abs(centred)
            hits = floor((2.0 * bend / margin + slope) * centred + (trials * chance + 0.5))
            if not 0 <= hits <= trials:
                continue
            height = self.random()
            if margin >= 0.07 and height <= 0.92 - 4.2 / slope:
                return hits
            height *= (2.83 + 5.1 / slope) * deviation / (bend / (margin * margin) + slope)
            peak = lgamma(mode + 1) + lgamma(trials - mode + 1)
            bound = peak - lgamma(hits + 1) - lgamma(trials - hits + 1)
            if log(height) <= bound + (hits - mode) * log(chance / (1.0 - chance)):
                return hits
