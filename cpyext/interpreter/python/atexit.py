"""`atexit`."""

from __future__ import annotations

from typing import Any

from _postc.reports import ignore

_TASKS: list[tuple[Any, Any, Any]] = []


def register(function: Any, /, *args: Any, **names: Any) -> Any:
    if not callable(function):
        raise TypeError("the first argument must be callable")
    _TASKS.append((function, args, names))
    return function


def unregister(function: Any, /) -> None:
    _TASKS[:] = [task for task in _TASKS if task[0] != function]


def _clear() -> None:
    _TASKS.clear()


def _ncallbacks() -> int:
    return len(_TASKS)


def _run_exitfuncs() -> None:
    for task in _TASKS[::-1]:
        if any([task is other for other in _TASKS]):
            try:
                task[0](*task[1], **task[2])
            except BaseException as error:
                ignore(error, "in atexit callback", task[0])
    _clear()
