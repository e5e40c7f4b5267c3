"""postc from Python. `docs/python.md` describes this package; a name with a `_` is private."""

from postc._api import available_backends, build_file, build_source, check_source
from postc._binary import BuildError, Diagnostic
from postc._ufunc import guvectorize, vectorize

__all__ = [
    "BuildError",
    "Diagnostic",
    "available_backends",
    "build_file",
    "build_source",
    "check_source",
    "guvectorize",
    "vectorize",
]
