"""NumPy's annotations."""

NDArray = __intrinsic__("Array")
