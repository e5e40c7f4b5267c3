"""What differs between systems, for Linux. `_systems/` has the others."""

WINDOWS = False
PLATFORM = "linux"
LINE_END = "\n"
# What becomes of a lone surrogate in a file's name.
NAME_ERRORS = "surrogateescape"
PURE_PATH_CLASS = "PurePosixPath"
PATH_CLASS = "PosixPath"
