"""What differs between systems, for Linux. `_systems/` has the others."""

WINDOWS = False
HAS_THREADS = True
PLATFORM = "linux"
SYSTEM_NAME = "Linux"
LINE_END = "\n"
# What becomes of a lone surrogate in a file's name.
NAME_ERRORS = "surrogateescape"
PURE_PATH_CLASS = "PurePosixPath"
PATH_CLASS = "PosixPath"
