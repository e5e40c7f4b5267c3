"""NumPy's annotations."""

from typing import Protocol

NDArray = __intrinsic__("Array")


class ArrayLike(Protocol):
    """As with any protocol, a function is compiled for the type of each argument."""


class DTypeLike(Protocol):
    pass
