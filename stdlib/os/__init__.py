"""Files, directories, the environment and the process. Paths are text or path objects."""

# ruff: noqa: F401

import os.path as path
from io import SEEK_CUR, SEEK_END, SEEK_SET
from os.path import altsep, curdir, devnull, extsep, pardir, pathsep, sep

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
    readlink,
    rename,
    replace,
    symlink,
    truncate,
    unlink,
    utime,
)
from _os.files import unlink as remove
from _os.names import PathLike, fsdecode, fsencode, fspath
from _os.process import (
    _exit,
    cpu_count,
    fsync,
    getgid,
    getpid,
    getppid,
    getuid,
    isatty,
    read,
    strerror,
    umask,
    urandom,
    write,
)
from _os.status import fstat, lstat, stat, stat_result

name = "posix"
linesep = "\n"

F_OK = 0
X_OK = 1
W_OK = 2
R_OK = 4

EX_OK = 0
EX_USAGE = 64
EX_DATAERR = 65
EX_NOINPUT = 66
EX_NOUSER = 67
EX_NOHOST = 68
EX_UNAVAILABLE = 69
EX_SOFTWARE = 70
EX_OSERR = 71
EX_OSFILE = 72
EX_CANTCREAT = 73
EX_IOERR = 74
EX_TEMPFAIL = 75
EX_PROTOCOL = 76
EX_NOPERM = 77
EX_CONFIG = 78
