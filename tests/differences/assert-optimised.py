"""Without `-g`, an `assert` is not evaluated, as under `python -O`."""


def is_valid() -> bool:
    print("evaluated")
    return False


assert is_valid(), "invalid"
print("carried on")
