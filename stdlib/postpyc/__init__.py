"""The names that programs written for postpyc import."""

import _ufunc  # noqa: F401

vectorize = __intrinsic__("vectorize")
guvectorize = __intrinsic__("guvectorize")
