"""`int ** int` is a float only when the exponent is a negative constant."""


def power(base: int, exponent: int) -> None:
    print(base**-2)
    print(base**exponent)


power(2, -2)
