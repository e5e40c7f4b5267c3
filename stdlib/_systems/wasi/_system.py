"""What differs between systems, for WASI."""

WINDOWS = False
PLATFORM = "wasi"
LINE_END = "\n"
# What becomes of a lone surrogate in a file's name.
NAME_ERRORS = "surrogateescape"
PURE_PATH_CLASS = "PurePosixPath"
PATH_CLASS = "PosixPath"
