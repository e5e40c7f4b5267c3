"""What a program can import from postc's Python package."""

from postpyc import guvectorize, vectorize  # noqa: F401
