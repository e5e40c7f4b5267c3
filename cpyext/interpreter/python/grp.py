"""`grp`."""

from __future__ import annotations

import posix as _posix
from typing import Any

from _postc.calls import index as _index
from _postc_accounts import groups as _groups

struct_group = _posix._record("grp.struct_group", "gr_name gr_passwd gr_gid gr_mem")


def getgrall() -> list[Any]:
    return [struct_group(fields) for fields in _groups(None)]


def getgrnam(name: str) -> Any:
    if not isinstance(name, str):
        raise TypeError(f"getgrnam() argument 'name' must be str, not {type(name).__name__}")
    if not (found := _groups(_posix._encoded(name))):
        raise KeyError(f"getgrnam(): name not found: {name!r}")
    return struct_group(found[0])


def getgrgid(id: int) -> Any:
    if not (found := 0 <= _index(id) < 2**32 and _groups(_index(id))):
        raise KeyError(f"getgrgid(): gid not found: {id}")
    return struct_group(found[0])
