"""Python objects, and the boundary between them and native values. See docs/cpyext.md."""

# ruff: noqa: F401

from _python.objects import PyObject
from _python.errors import exception_attribute, python_exception_matches
from _python.importing import import_extension, import_from
from _python.interpreted import import_from_interpreted, import_interpreted
from _python.loans import Loans
from _python.proxies import Proxy
from _python.streams import read_shared, write_shared
from _python.unwrapping import from_python, python_isinstance, read_as
from _python.wrapping import to_python
