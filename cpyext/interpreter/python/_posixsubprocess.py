"""`_posixsubprocess`, for `subprocess`."""

from __future__ import annotations

import posix
from typing import Any

import _postc_linux as linux
from _postc.calls import words

# Added to the errno; see runtime/include/post_linux.h.
_IN_SETUP = 1 << 16


def fork_exec(*given: Any) -> int:
    args, paths, closes, passed, folder, variables = given[:6]
    stdin, _, _, stdout, _, stderr, _, report = given[6:14]
    restores, new_session, group, gid, groups, uid, umask, preexec = given[14:22]
    if (gid, groups, uid, preexec) != (None,) * 4:
        raise NotImplementedError("postc's subprocess has no preexec_fn, user or group")
    passed = [descriptor for descriptor in passed if descriptor != report]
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
