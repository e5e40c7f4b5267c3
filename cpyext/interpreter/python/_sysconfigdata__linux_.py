"""What `sysconfig` says of the build."""

import sys

_WORD = (sys.maxsize.bit_length() + 1) // 8

build_time_vars = {
    "ABIFLAGS": "",
    "CFLAGS": "",
    "EXE": "",
    "EXT_SUFFIX": ".so",
    "MACHDEP": "linux",
    "Py_DEBUG": 0,
    "Py_ENABLE_SHARED": 0,
    "SIZEOF_SIZE_T": _WORD,
    "SIZEOF_VOID_P": _WORD,
    "TZPATH": "/usr/share/zoneinfo:/usr/lib/zoneinfo:/usr/share/lib/zoneinfo:/etc/zoneinfo",
    "VERSION": "3.12",
    # The built-in types have none.
    "WITH_DOC_STRINGS": 0,
}
