"""`pwd`."""

from __future__ import annotations

import posix as _posix
from typing import Any

from _postc.calls import index as _index
from _postc_accounts import users as _users

struct_passwd = _posix._record(
    "pwd.struct_passwd", "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell"
)


def getpwall() -> list[Any]:
    return [struct_passwd(fields) for fields in _users(None)]


def getpwnam(name: str, /) -> Any:
    if not isinstance(name, str):
        raise TypeError(f"getpwnam() argument must be str, not {type(name).__name__}")
    if not (found := _users(_posix._encoded(name))):
        raise KeyError(f"getpwnam(): name not found: {name!r}")
    return struct_passwd(found[0])


def getpwuid(uid: int, /) -> Any:
    if not (found := 0 <= _index(uid) < 2**32 and _users(_index(uid))):
        raise KeyError(f"getpwuid(): uid not found: {uid}")
    return struct_passwd(found[0])
