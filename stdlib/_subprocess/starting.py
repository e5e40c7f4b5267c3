"""Starting a child, with pipes to it."""

from __future__ import annotations

from os import strerror

from _builtins.opening import path_bytes, path_text
from _builtins.os_errors import os_error
from _intrinsics import has_attribute
from _os.calls import c_int
from _os.children import Launch
from _os.descriptors import O_RDWR, open, pipe
from _os.process import close
from _runtime import linux

PIPE = -1
STDOUT = -2
DEVNULL = -3
INHERITED = -4


def end_of[F](given: F) -> int:
    return (
        INHERITED if given is None else c_int(given if isinstance(given, int) else given.fileno())
    )


def arguments_of[A](args: A) -> list[str]:
    if isinstance(args, (str, bytes)) or has_attribute(args, "__fspath__"):
        return [path_text(args)]
    else:
        return [path_text(argument) for argument in args]


def start(
    launch: Launch, ends: list[int], program: str, folder: str | None
) -> tuple[int, list[int]]:
    """The child's id, and for each standard stream the parent's end of its pipe, or -1."""
    kept, lent = [-1, -1, -1], list[int]()
    try:
        for at, end in enumerate(ends):
            if end == PIPE:
                reading, writing = pipe()
                end, kept[at] = (reading, writing) if at == 0 else (writing, reading)
                lent.append(end)
            elif end == DEVNULL:
                end = open("/dev/null", O_RDWR)
                lent.append(end)
            elif end == STDOUT and at == 2:
                end = launch.fields.get(4) if launch.fields.get(4) >= 0 else 1
            launch.fields.set(3 + at, max(end, -1))
        child = linux.spawn(
            launch.lists, launch.fields, None if folder is None else path_bytes(folder)
        )
        if child < 0:
            code, step = -child & 0xFFFF, -child & ~0xFFFF
            name = program if step == 0 else folder if step == linux.SPAWN_IN_CHDIR else None
            raise os_error(code, strerror(code), name, None)
        return child, kept
    except BaseException:
        lent += [end for end in kept if end >= 0]
        raise
    finally:
        for end in lent:
            close(end)
