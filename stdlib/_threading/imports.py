"""A thread that imports a module waits while another is running that one's top level."""

from _runtime.threads import thread_serial
from _threading.waiting import NEVER, Line


class _Imports:
    runners: dict[str, int]  # by module, a thread's serial number
    awaited: dict[int, str]
    line: Line

    def __init__(self) -> None:
        self.runners, self.awaited, self.line = {}, {}, Line()


_IMPORTS = _Imports()


def begin_import(name: str) -> None:
    _IMPORTS.runners[name] = thread_serial()


def end_import(name: str) -> None:
    del _IMPORTS.runners[name]
    _IMPORTS.line.wake_all()


def await_import(name: str) -> None:
    own = thread_serial()
    while name in _IMPORTS.runners and not _waits_for(_IMPORTS.runners[name], own):
        _IMPORTS.awaited[own] = name
        try:
            _IMPORTS.line.wait(NEVER)
        finally:
            del _IMPORTS.awaited[own]


def _waits_for(thread: int, other: int) -> bool:
    """In a circle, an import gives the unfinished module, as it does on one thread."""
    while thread != other and thread in _IMPORTS.awaited:
        thread = _IMPORTS.runners.get(_IMPORTS.awaited[thread], 0)
    return thread == other
