"""Finding a library, among those that the program is linked with."""

# ruff: noqa: F401

from _ctypes.libraries import find_library
