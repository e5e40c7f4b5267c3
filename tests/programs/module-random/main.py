"""For a seed, random gives CPython's values."""

import random


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def integers(source: random.Random) -> None:
    print([source.getrandbits(bits) for bits in (0, 1, 31, 32, 33, 63)], source.randbytes(7))
    print([source.randrange(limit) for limit in (1, 2, 1000, 2**32, 2**62)], source.randint(-5, 5))
    for start, stop, step in [(0, 9, 2), (9, 0, -3), (3, 3, 1), (1, 5, -1), (1, 5, 0)]:
        try:
            print(source.randrange(start, stop, step))
        except Exception as error:
            show(error)


def sequences(source: random.Random) -> None:
    cards = list(range(30))
    source.shuffle(cards)
    print(cards, source.choice(cards), source.choice("héllo"), source.choice((1.5, 2.5)))
    for size, count in [(5, 5), (21, 3), (22, 3), (85, 6), (86, 6), (1000, 30), (3, 4)]:
        try:
            print(source.sample(range(size), count))
        except Exception as error:
            show(error)
    print(source.sample(["r", "b"], counts=[4, 2], k=5), source.choices("abc", k=4))
    print(source.choices("abc", [1, 0, 5], k=6), source.choices([1, 2], cum_weights=[0.1, 0.4], k=5))


def distributions(source: random.Random) -> None:
    values = [source.uniform(1, 5), source.triangular(), source.triangular(1.0, 9.0, 2.0)]
    values += [source.gauss(), source.gauss(5.0, 2.0), source.gauss(), source.normalvariate(1.0, 3.0)]
    values += [source.lognormvariate(0.0, 0.5), source.expovariate(2.0), source.paretovariate(3.0)]
    values += [source.weibullvariate(1.0, 1.5), source.betavariate(2.0, 0.5)]
    values += [source.vonmisesvariate(1.0, kappa) for kappa in (0.0, 0.5, 4.0)]
    values += [source.gammavariate(alpha, 2.0) for alpha in (0.3, 1.0, 7.5)]
    print([f"{value:.9g}" for value in values])
    print([source.binomialvariate(n, p) for n in (0, 1, 12, 500) for p in (0.0, 0.2, 0.9, 1.0)])


def main() -> None:
    for seed in [0, 1, -7, 2**32, 2**63 - 1] + list(range(100, 120)):
        source = random.Random(seed)
        print(source.random())
        integers(source)
        sequences(source)
        distributions(source)
    print(random.Random("").random(), random.Random("é" * 90).random(), random.Random(b"\0k").random())
    print(random.Random(0.25).random(), random.Random(-1.5).random(), 0.0 <= random.random() < 1.0)
    random.seed(42)
    state = random.getstate()
    print(random.random(), random.randint(1, 6), random.choice("xyz"), random.sample(range(9), 2))
    random.setstate(state)
    print(random.random(), random.uniform(0.0, 2.0), random.choices("ab", weights=(1, 2), k=3))
    try:
        random.choice("")
    except Exception as error:
        show(error)
    try:
        random.randrange(0)
    except Exception as error:
        show(error)
    try:
        random.randint(2, 1)
    except Exception as error:
        show(error)
    try:
        random.getrandbits(-1)
    except Exception as error:
        show(error)
    try:
        random.choices("ab", [1])
    except Exception as error:
        show(error)
    try:
        random.choices("ab", [0, 0])
    except Exception as error:
        show(error)
    try:
        random.gammavariate(0.0, 1.0)
    except Exception as error:
        show(error)
    try:
        random.binomialvariate(3, 1.5)
    except Exception as error:
        show(error)


if __name__ == "__main__":
    main()
