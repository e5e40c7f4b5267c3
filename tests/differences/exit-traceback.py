"""There are no traceback objects: `__exit__` gets `None` for its third argument."""

from types import TracebackType


class Report:
    def __enter__(self) -> None:
        pass

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> bool:
        print(repr(error), traceback is None)
        return True


with Report():
    raise KeyError("k")
