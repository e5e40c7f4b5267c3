"""What `posix` calls in place of Linux's primitives, on the other systems."""

from __future__ import annotations

import sys
from typing import Any

from _postc_descriptors import close, ftruncate, lseek, open  # noqa: F401

# All that `posix` offers there.
NAMES = """
DirEntry F_OK O_APPEND O_CLOEXEC O_CREAT O_EXCL O_RDONLY O_RDWR O_TRUNC O_WRONLY R_OK W_OK X_OK
access chdir chmod close cpu_count device_encoding environ error fspath fstat fsync ftruncate getcwd
getcwdb getpid getppid isatty link listdir lseek lstat mkdir open putenv read remove rename replace
rmdir scandir stat stat_result strerror terminal_size truncate umask unlink unsetenv urandom utime
write
""".split()
if sys.platform != "win32":
    NAMES += ["getgid", "getuid", "readlink", "symlink"]


def memory_file() -> int:
    raise NotImplementedError("a package's data files can be opened only on Linux so far")


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    raise NotImplementedError("interpreted code can make this call only on Linux so far")
