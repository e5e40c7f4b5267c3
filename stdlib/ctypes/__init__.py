"""Calls into C, resolved when the program is linked. docs/ctypes.md is the manual."""

# ruff: noqa: F401

import _ctypes as _hooks
from _ctypes.arguments import byref
from _ctypes.arrays import ARRAY, Array, create_string_buffer, create_unicode_buffer
from _ctypes.arrays import create_string_buffer as c_buffer
from _ctypes.functions import CFUNCTYPE, get_errno, set_errno
from _ctypes.kinds import Inferred as _CArgObject
from _ctypes.kinds import Inferred as _CData
from _ctypes.kinds import Inferred as _CFuncPtr
from _ctypes.kinds import Inferred as _FuncPointer
from _ctypes.kinds import Inferred as _NamedFuncPointer
from _ctypes.kinds import Inferred as _SimpleCData
from _ctypes.kinds import addressof, alignment, sizeof
from _ctypes.libraries import CDLL, DEFAULT_MODE, RTLD_GLOBAL, RTLD_LOCAL, LibraryLoader, cdll
from _ctypes.pointers import POINTER, cast, memmove, memset, pointer, string_at, wstring_at
from _ctypes.pointers import Pointer as _Pointer
from _ctypes.records import (
    BigEndianStructure,
    BigEndianUnion,
    LittleEndianStructure,
    LittleEndianUnion,
    Structure,
    Union,
)
from _ctypes.scalars import ArgumentError
from _ctypes.simple import (
    c_bool,
    c_byte,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int,
    c_long,
    c_longdouble,
    c_longlong,
    c_short,
    c_size_t,
    c_ssize_t,
    c_ubyte,
    c_uint,
    c_ulong,
    c_ulonglong,
    c_ushort,
    c_void_p,
    c_wchar,
    c_wchar_p,
)

c_int8 = c_byte
c_int16 = c_short
c_int32 = c_int
c_int64 = c_longlong
c_uint8 = c_ubyte
c_uint16 = c_ushort
c_uint32 = c_uint
c_uint64 = c_ulonglong
c_voidp = c_void_p
# That of the functions which a library has under their plain names.
c_time_t = c_ssize_t
