import math


def roots(a: float, b: float, c: float) -> tuple[complex, complex]:
    d = (b * b - 4 * a * c) ** 0.5
    return (-b + d) / (2 * a), (-b - d) / (2 * a)
def un(x):
    return x ** (1 / 3)
def root(x: float) -> float:
    return x ** 0.5
def prime(n: int) -> bool:
    return all(n % i for i in range(2, int(n ** 0.5) + 1))
def sd(xs: list[float]) -> None:
    m = sum(xs) / len(xs)
    v = sum((x - m) * (x + 0 - m) for x in xs) / len(xs)
    s = v ** 0.5
    ys = [x ** 1.5 for x in xs]
    print(s, round(s, 2), f"{s:.3f}", math.floor(s), s > 1, max(s, 1.0), s.is_integer(), s // 1, s % 1, math.sin(s), "%.2f" % s, abs(s), float(s), sorted(ys), sum(ys), root(ys[0]), min(ys), math.fsum(ys), round(s))
def mean(xs: list[float]) -> float:
    return sum(xs) / len(xs)
def pw(a: float, b: float):
    return a ** b
print(roots(1, 0, 1), roots(1, -3, 2), un(8), un(-8), un(-8.0), root(4), root(2.25), prime(97), (-1) ** 0.5, pw(-2, 2), pw(-2.0, 2.0), pw(-2, .5), pw(2, -1), pw(-math.inf, .5))
sd([1.0, 2.0, 4.0]); sd([1, 4])
zs = [x ** 0.5 for x in [1.0, 4.0, -0.0]]
print(mean(zs))

