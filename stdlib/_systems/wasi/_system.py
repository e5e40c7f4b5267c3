"""What differs between systems, for WASI."""

WINDOWS = False
HAS_THREADS = False
PLATFORM = "wasi"
SYSTEM_NAME = "wasi"
LINE_END = "\n"
# What becomes of a lone surrogate in a file's name.
NAME_ERRORS = "surrogateescape"
PURE_PATH_CLASS = "PurePosixPath"
PATH_CLASS = "PosixPath"
