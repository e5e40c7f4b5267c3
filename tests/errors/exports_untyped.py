from postpyc import vectorize


def area(width, height: float) -> float:
    return width * height


def total(values: list) -> float:
    return sum(values)


def half(x: float):
    return x / 2


@vectorize
def double(x) -> float:
    return 2 * x


def _private(x):
    return x
