"""Where the standard also has the decorators."""

from postpyc import guvectorize, vectorize  # noqa: F401
