from postc import vectorize


@vectorize
def square(x: float) -> float:
    return x * x
