"""`__file__` in an executable."""

from _runtime.io import argument, argument_count
from _runtime.os import os_access, os_getcwd, os_readlink
from _system import NAME_ERRORS, WINDOWS


def module_file(source: str, inside: str) -> str:
    """The source's own path. If that is gone, the executable stands for the entry."""
    if os_access(source.encode("utf-8", NAME_ERRORS), 0) == 0 or argument_count() == 0:
        return source
    program = argument(0)
    if not WINDOWS:
        program = os_readlink(b"/proc/self/exe") or program
    separator = "\\" if WINDOWS else "/"
    program = program.replace("/", separator)
    if not program.startswith(separator) and not (WINDOWS and program[1:2] == ":"):
        program = (os_getcwd() or "").removesuffix(separator) + separator + program
    return program[: program.rfind(separator) + 1] + inside.replace("/", separator)
