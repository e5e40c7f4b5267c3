"""Imports only: the text and binary types, and the functions on them."""

# ruff: noqa: F401

from _builtins.bytearray import bytearray
from _builtins.bytes import as_bytes, bytes
from _builtins.memoryview import memoryview
from _builtins.str import str
from _builtins.str_builder import StrBuilder
from _builtins.text_functions import append_str, ascii, chr, concatenate, format, ord, repr
from _runtime.text import bytes_from_span as bytes_from_buffer
