"""Files, directories, the environment and the process. Paths are text or path objects."""

# ruff: noqa: F401

import os.path as path
from io import SEEK_CUR, SEEK_END, SEEK_SET
from os.path import altsep, curdir, devnull, extsep, pardir, pathsep, sep

from _builtins.opening import open as fdopen
from _builtins.os_errors import OSError as error
from _os.directories import (
    DirEntry,
    chdir,
    getcwd,
    listdir,
    makedirs,
    mkdir,
    removedirs,
    rmdir,
    scandir,
    walk,
)
from _os.environment import environ, getenv, putenv, unsetenv
from _os.files import (
    access,
    chmod,
    link,
    rename,
    replace,
    truncate,
    unlink,
    utime,
)
from _os.files import unlink as remove
from _os.names import PathLike, fsdecode, fsencode, fspath
from _os.process import (
    _exit,
    close,
    cpu_count,
    fsync,
    getpid,
    getppid,
    isatty,
    read,
    strerror,
    umask,
    urandom,
    write,
)
from _os.status import fstat, lstat, stat, stat_result

name = "nt"
linesep = "\r\n"

F_OK = 0
X_OK = 1
W_OK = 2
R_OK = 4

EX_OK = 0

readlink = __intrinsic__("unsupported")
symlink = __intrinsic__("unsupported")
