"""Files, directories, the environment and the process. Paths are text or path objects."""

# ruff: noqa: F401

import os.path as path
from io import SEEK_CUR, SEEK_END, SEEK_SET
from os.path import altsep, curdir, devnull, extsep, pardir, pathsep, sep

from _builtins.opening import open as fdopen
from _builtins.os_errors import OSError as error
from _os.children import (
    WCONTINUED,
    WEXITSTATUS,
    WIFEXITED,
    WIFSIGNALED,
    WIFSTOPPED,
    WNOHANG,
    WSTOPSIG,
    WTERMSIG,
    WUNTRACED,
    execv,
    execve,
    execvp,
    execvpe,
    fork,
    get_exec_path,
    getegid,
    geteuid,
    getpgid,
    getpgrp,
    getsid,
    kill,
    killpg,
    setgid,
    setpgid,
    setsid,
    setuid,
    system,
    uname,
    uname_result,
    wait,
    waitpid,
    waitstatus_to_exitcode,
)
from _os.descriptors import (
    O_ACCMODE,
    O_APPEND,
    O_ASYNC,
    O_CLOEXEC,
    O_CREAT,
    O_DIRECT,
    O_DIRECTORY,
    O_DSYNC,
    O_EXCL,
    O_NDELAY,
    O_NOATIME,
    O_NOCTTY,
    O_NOFOLLOW,
    O_NONBLOCK,
    O_PATH,
    O_RDONLY,
    O_RDWR,
    O_SYNC,
    O_TMPFILE,
    O_TRUNC,
    O_WRONLY,
    chown,
    dup,
    dup2,
    fchmod,
    fdatasync,
    ftruncate,
    get_blocking,
    get_inheritable,
    get_terminal_size,
    lseek,
    mkfifo,
    open,
    openpty,
    pipe,
    pipe2,
    pread,
    pwrite,
    set_blocking,
    set_inheritable,
    statvfs,
    statvfs_result,
    sync,
    terminal_size,
)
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
    close,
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
