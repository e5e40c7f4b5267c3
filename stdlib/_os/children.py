"""Other processes, and the ids of this one, on Linux."""

from errno import EINVAL
from typing import NamedTuple, NoReturn

from _builtins.buffer import Buffer
from _builtins.checks import raise_value_error
from _builtins.interrupts import raise_if_waiting, retried
from _builtins.opening import path_bytes, path_text
from _builtins.os_errors import checked, raise_os_error
from _builtins.shutdown import FORKED
from _intrinsics import Word, has_threads, named
from _os.calls import c_int
from _os.descriptors import owner_id
from _os.environment import environ
from _runtime import linux

WNOHANG = 1
WUNTRACED = 2
WCONTINUED = 8


class Launch:
    """What exec needs, as C takes it."""

    lists: bytes
    fields: Buffer[Word]

    def __init__[E](self, paths: list[str], arguments: list[str], env: E, passed: int) -> None:
        variables = list[str]()
        if env is not None:
            for name, value in env.items():
                if "=" in path_text(name):
                    raise_value_error("illegal environment variable name")
                variables.append(path_text(name) + "=" + path_text(value))
        self.lists = b"".join([path_bytes(text) + b"\0" for text in paths + arguments + variables])
        self.fields = Buffer[Word].filled(linux.SPAWN_FIELDS + passed, 0)
        self.fields.set(0, len(paths))
        self.fields.set(1, len(arguments))
        self.fields.set(2, -1 if env is None else len(variables))


def get_exec_path[E](env: E = None) -> list[str]:
    return (environ if env is None else env).get("PATH", "/bin:/usr/bin").split(":")


def places_of[E](program: str, env: E) -> list[str]:
    if "/" in program:
        return [program]
    return [folder + "/" + program if folder else program for folder in get_exec_path(env)]


def _exec[A, E](paths: list[str], args: A, env: E) -> NoReturn:
    arguments = [path_text(argument) for argument in args]
    if not arguments:
        raise_value_error("execv() arg 2 must not be empty")
    launch = Launch(paths, arguments, env, 0)
    raise_os_error(-linux.exec(launch.lists, launch.fields))


def execv[P, A](path: P, argv: A, /) -> NoReturn:
    _exec([path_text(path)], argv, None)


def execve[P, A, E](path: P, argv: A, env: E) -> NoReturn:
    _exec([path_text(path)], argv, env)


def execvp[P, A](file: P, args: A) -> NoReturn:
    _exec(places_of(path_text(file), None), args, None)


def execvpe[P, A, E](file: P, args: A, env: E) -> NoReturn:
    _exec(places_of(path_text(file), env), args, env)


def fork() -> int:
    child = checked(linux.fork())
    if has_threads() and child == 0:
        forked = FORKED.step
        if forked is not None:
            forked.run()
    return child


def system(command: str) -> int:
    return linux.system(path_bytes(command))


def waitpid(pid: int, options: int, /) -> tuple[int, int]:
    status = Buffer[Word].allocate(1)
    ended = checked(retried(lambda: linux.waitpid(c_int(pid), c_int(options), status)))
    return ended, status.get(0)


def wait() -> tuple[int, int]:
    return waitpid(-1, 0)


def WIFEXITED(status: int) -> bool:
    return status & 0x7F == 0


def WEXITSTATUS(status: int) -> int:
    return status >> 8 & 0xFF


def WIFSIGNALED(status: int) -> bool:
    return 0 < status & 0x7F < 0x7F


def WTERMSIG(status: int) -> int:
    return status & 0x7F


def WIFSTOPPED(status: int) -> bool:
    return status & 0xFF == 0x7F


def WSTOPSIG(status: int) -> int:
    return WEXITSTATUS(status)


def waitstatus_to_exitcode(status: int) -> int:
    if WIFSTOPPED(status):
        raise_value_error(f"process stopped by delivery of signal {WSTOPSIG(status)}")
    if not WIFEXITED(status) and not WIFSIGNALED(status):
        raise_value_error(f"unknown wait status: {status}")
    return WEXITSTATUS(status) if WIFEXITED(status) else -WTERMSIG(status)


def kill(pid: int, signal: int, /) -> None:
    checked(linux.kill(c_int(pid), c_int(signal)))
    raise_if_waiting()


def killpg(pgid: int, signal: int, /) -> None:
    if pgid < 0:
        raise_os_error(EINVAL)
    kill(-pgid, signal)


def setsid() -> None:
    checked(linux.setsid())


def getsid(pid: int, /) -> int:
    return checked(linux.getsid(c_int(pid)))


def getpgid(pid: int) -> int:
    return checked(linux.getpgid(c_int(pid)))


def getpgrp() -> int:
    return getpgid(0)


def setpgid(pid: int, pgrp: int, /) -> None:
    checked(linux.setpgid(c_int(pid), c_int(pgrp)))


def geteuid() -> int:
    return linux.geteuid()


def getegid() -> int:
    return linux.getegid()


def setuid(uid: int, /) -> None:
    checked(linux.setuid(owner_id(uid, "uid")))


def setgid(gid: int, /) -> None:
    checked(linux.setgid(owner_id(gid, "gid")))


@named("posix.uname_result")
class uname_result(NamedTuple):
    sysname: str
    nodename: str
    release: str
    version: str
    machine: str


def uname() -> uname_result:
    return uname_result(
        linux.uname(0), linux.uname(1), linux.uname(2), linux.uname(3), linux.uname(4)
    )
