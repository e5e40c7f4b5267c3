"""The names that the compiler looks up for `@vectorize` and `@guvectorize`."""

# ruff: noqa: F401

from _ufunc.calls import call_elementwise, call_general
from _ufunc.loops import elementwise_loop, general_loop
