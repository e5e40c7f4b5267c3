"""The names that the compiler looks up when it builds a library. See docs/stdlib.md."""

# ruff: noqa: F401

import _ufunc

from _export.classes import complete_class, publish_class, publish_constant
from _export.errors import describe_error, raise_in_python
from _export.python_call import CallFromPython
from _export.slots import CallFromC
