"""`_posixsubprocess`, for `subprocess`."""

from __future__ import annotations

import posix
from typing import Any

import _postc_linux as linux
from _postc.calls import checked, words

# Added to the errno; see runtime/include/post_linux.h.
_IN_SETUP = 1 << 16
_F_SETFD, _MOST = 2, 1 << 16
# SIGPIPE and SIGXFSZ.
_RESTORED = (13, 25)


def _prepare(given: tuple[Any, ...]) -> None:
    restores, new_session, group, gid, groups, uid, umask = given[14:21]
    sources = [-1 if each < 0 else posix.dup(each) for each in (given[6], given[9], given[11])]
    for standard, source in enumerate(sources):
        if source >= 0:
            posix.dup2(source, standard)
    if given[4] is not None:
        posix.chdir(given[4])
    if umask >= 0:
        posix.umask(umask)
    for number in _RESTORED if restores else ():
        linux.set_action(number, 0)
    if new_session:
        posix.setsid()
    if group >= 0:
        posix.setpgid(0, group)
    if groups is not None:
        posix.setgroups(groups)
    if gid is not None:
        posix.setregid(gid, gid)
    if uid is not None:
        posix.setreuid(uid, uid)


def _fork_by_hand(given: tuple[Any, ...]) -> int:
    """For what the runtime's `spawn` cannot do. Only the parent returns."""
    args, paths, closes, passed, _, variables = given[:6]
    report, preexec = given[13], given[21]
    lists = posix._packed(paths, args, variables)
    counts = words(len(paths), len(args), -1 if variables is None else len(variables))[0]
    if child := checked(linux.fork()) if preexec is None else posix.fork():
        return child
    why = "SubprocessError:0:Exception occurred in preexec_fn."
    try:
        try:
            _prepare(given)
        except OSError as error:
            why = f"OSError:{error.errno:x}:noexec"
            raise
        if preexec is not None:
            preexec()
        for descriptor in range(3, min(posix.sysconf("SC_OPEN_MAX"), _MOST) if closes else 0):
            linux.fcntl(descriptor, _F_SETFD, True, None)
        for descriptor in passed:
            linux.fcntl(descriptor, _F_SETFD, descriptor == report, None)
        why = f"OSError:{-linux.exec(lists, counts):x}:"
    finally:
        posix.write(report, why.encode())
        posix._exit(255)


def fork_exec(*given: Any) -> int:
    args, paths, closes, passed, folder, variables = given[:6]
    stdin, _, _, stdout, _, stderr, _, report = given[6:14]
    restores, new_session, group, gid, groups, uid, umask, preexec = given[14:22]
    passed = [descriptor for descriptor in passed if descriptor != report]
    if (gid, groups, uid, preexec) != (None,) * 4:
        return _fork_by_hand(given)
    counts = len(paths), len(args), -1 if variables is None else len(variables)
    options = closes, new_session, group, umask, restores, len(passed)
    fields = words(*counts, stdin, stdout, stderr, *options, *passed)[0]
    lists = posix._packed(paths, args, variables)
    child: int = linux.spawn(lists, fields, None if folder is None else posix._encoded(folder))
    if child >= 0:
        return child
    # `subprocess` reads why from the pipe, and then waits for a child.
    place = "noexec" if -child >= _IN_SETUP else ""
    posix.write(report, f"OSError:{-child % _IN_SETUP:x}:{place}".encode())
    return 2**31 - 1
