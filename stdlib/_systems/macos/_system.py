"""What differs between systems, for macOS."""

WINDOWS = False
HAS_THREADS = True
PLATFORM = "darwin"
SYSTEM_NAME = "Darwin"
LINE_END = "\n"
# What becomes of a lone surrogate in a file's name.
NAME_ERRORS = "surrogateescape"
PURE_PATH_CLASS = "PurePosixPath"
PATH_CLASS = "PosixPath"
