"""The collector of reference cycles."""

from _builtins.checks import raise_value_error
from _builtins.finalizers import run_waiting_finalizers
from _intrinsics import outlined
from _runtime.collector import (
    any_waiting,
    change_threshold,
    collect_once,
    is_enabled,
    set_enabled,
    threshold,
)

garbage = list[object]()

# An extension's cycle may have no way to be broken, and a finalizer may make new garbage.
_MOST_ROUNDS = 16


@outlined
def collect(generation: int = 2) -> int:
    if not 0 <= generation <= 2:
        raise_value_error("invalid generation")
    # A cycle may be held by a finalizer that has yet to run, or through what is not tracked.
    total = 0
    for _ in range(_MOST_ROUNDS):
        found = collect_once(generation)
        if found == 0 and not any_waiting():
            break
        total += found
        run_waiting_finalizers()
    return total


def enable() -> None:
    set_enabled(True)


def disable() -> None:
    set_enabled(False)


def isenabled() -> bool:
    return is_enabled()


def get_threshold() -> tuple[int, int, int]:
    return threshold(0), threshold(1), threshold(2)


def set_threshold(
    threshold0: int, threshold1: int | None = None, threshold2: int | None = None, /
) -> None:
    change_threshold(0, threshold0)
    if threshold1 is not None:
        change_threshold(1, threshold1)
    if threshold2 is not None:
        change_threshold(2, threshold2)
