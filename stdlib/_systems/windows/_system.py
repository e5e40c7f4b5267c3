"""What differs between systems, for Windows."""

WINDOWS = True
HAS_THREADS = True
PLATFORM = "win32"
SYSTEM_NAME = "Windows"
LINE_END = "\r\n"
# What becomes of a lone surrogate in a file's name.
NAME_ERRORS = "surrogatepass"
PURE_PATH_CLASS = "PureWindowsPath"
PATH_CLASS = "WindowsPath"
