import ctypes
import sys

libc = ctypes.CDLL(None)


class Computed(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char * len(sys.argv))]


class Wide(ctypes.Structure):
    _fields_ = [("bits", ctypes.c_uint8, 9)]


class Itself(ctypes.Structure):
    pass


Itself._fields_ = [("inner", Itself)]

getattr(libc, sys.argv[1])()
libc.abs.argtypes = [ctypes.c_int for _ in sys.argv]
ctypes.CFUNCTYPE(None, ctypes.c_int * 2)
ctypes.byref(3)
ctypes.cast(0, ctypes.c_int)
