"""`resource`."""

from __future__ import annotations

import posix as _posix
from typing import Any

import _postc_resources as _native
from _postc import calls as _calls

error, getpagesize = OSError, _native.page_size
_calls.declare(
    _calls.names_of(__name__),
    "",
    "RLIMIT_CPU=0 RLIMIT_FSIZE=1 RLIMIT_DATA=2 RLIMIT_STACK=3 RLIMIT_CORE=4 RLIMIT_NOFILE=7 "
    "RLIMIT_OFILE=7 RLIMIT_AS=9 RLIMIT_RSS=5 RLIMIT_NPROC=6 RLIMIT_MEMLOCK=8 RLIMIT_MSGQUEUE=12 "
    "RLIMIT_NICE=13 RLIMIT_RTPRIO=14 RLIMIT_RTTIME=15 RLIMIT_SIGPENDING=11 RUSAGE_SELF=0 "
    "RUSAGE_CHILDREN=-1 RUSAGE_THREAD=1 RLIM_INFINITY=-1",
)
_FIELDS = (
    "utime stime maxrss ixrss idrss isrss minflt majflt nswap inblock oublock msgsnd msgrcv "
    "nsignals nvcsw nivcsw"
)
struct_rusage = _posix._record("resource.struct_rusage", "ru_" + _FIELDS.replace(" ", " ru_"))
_EINVAL, _RESOURCES = 22, 16


def getrusage(who: int, /) -> Any:
    block, fields = _calls.words(*[0] * 16)
    if _native.usage(_calls.c_int(who), block) < 0:
        raise ValueError("invalid who parameter")
    return struct_rusage((fields[0] / 10**6, fields[1] / 10**6, *fields[2:]))


def prlimit(pid: int, resource: int, limits: Any = None, /) -> tuple[int, int]:
    if not 0 <= _calls.c_int(resource) < _RESOURCES:
        raise ValueError("invalid resource specified")
    if limits is not None and len(limits := tuple(limits)) != 2:
        raise ValueError("expected a tuple of 2 integers")
    if limits and any([abs(_calls.index(limit)) >= 2**63 for limit in limits]):
        raise OverflowError("int too big to convert")
    block, before = _calls.words(0, 0)
    wanted = limits and _calls.words(*limits)[0]
    if (result := _native.limits(_calls.c_int(pid), resource, wanted, block)) == -_EINVAL:
        raise ValueError("current limit exceeds maximum limit")
    _calls.checked(result)
    return before[0], before[1]


def getrlimit(resource: int, /) -> tuple[int, int]:
    return prlimit(0, resource)


def setrlimit(resource: int, limits: Any, /) -> None:
    try:
        prlimit(0, resource, tuple(limits))
    except PermissionError:
        raise ValueError("not allowed to raise maximum limit") from None
