"""What differs between systems, for Windows."""

WINDOWS = True
PLATFORM = "win32"
LINE_END = "\r\n"
# What becomes of a lone surrogate in a file's name.
NAME_ERRORS = "surrogatepass"
PURE_PATH_CLASS = "PureWindowsPath"
PATH_CLASS = "WindowsPath"
