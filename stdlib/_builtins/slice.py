"""slice objects. A subscript with a colon makes one only for a program's own `__getitem__`."""

from typing import overload

from _builtins.checks import raise_type_error, raise_value_error
from _builtins.indexing import slice_bounds


def _present(part: int | None, name: str) -> int:
    if part is None:
        raise_type_error(f"the slice's {name} is None")
    return part


class slice:
    """A part reads as an int, or as `_tested_NAME` where a condition asks whether it is there."""

    _tested_start: int | None
    _tested_stop: int | None
    _tested_step: int | None

    @overload
    def __init__(self, stop: int | None, /) -> None:
        self._tested_start = None
        self._tested_stop = stop
        self._tested_step = None

    @overload
    def __init__(self, start: int | None, stop: int | None, step: int | None = None, /) -> None:
        self._tested_start = start
        self._tested_stop = stop
        self._tested_step = step

    @property
    def start(self) -> int:
        return _present(self._tested_start, "start")

    @property
    def stop(self) -> int:
        return _present(self._tested_stop, "stop")

    @property
    def step(self) -> int:
        return _present(self._tested_step, "step")

    def _parts(self) -> tuple[int | None, int | None, int | None]:
        return self._tested_start, self._tested_stop, self._tested_step

    def indices(self, length: int, /) -> tuple[int, int, int]:
        if length < 0:
            raise_value_error("length should not be negative")
        return slice_bounds(self._tested_start, self._tested_stop, self._tested_step, length)

    def __eq__(self, other: "slice") -> bool:
        return self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        return "slice" + repr(self._parts())
