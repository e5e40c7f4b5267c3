"""Tracebacks and frames. Each knows its line of the source, and nothing of its variables."""

from __future__ import annotations

from _intrinsics import Word, named, source_files
from _runtime.exceptions import site_file, site_function, site_line, trace_site, trace_size


def file_and_module(site: int) -> tuple[str, str]:
    """The absolute path that the source had when it was built, and `__name__` there."""
    shown = site_file(site)
    if shown not in _SOURCES:
        # A site has only the end of the path, unless this is a debug build.
        parts, best = source_files().split("\0"), ("", "")
        for at in range(0, len(parts) - 1, 3):
            path = parts[at + 1]
            is_nearer = path.endswith("/" + shown) and not 0 < len(best[0]) <= len(path)
            if parts[at] == shown or is_nearer:
                best = path, parts[at + 2]
        _SOURCES[shown] = best if best[0] else (shown, "")
    return _SOURCES[shown]


_SOURCES = dict[str, tuple[str, str]]()


@named("code")
class CodeType:
    _site: Word

    def __init__(self, site: int) -> None:
        self._site = site

    @property
    def co_filename(self) -> str:
        return file_and_module(self._site)[0]

    @property
    def co_name(self) -> str:
        return site_function(self._site)


@named("frame")
class FrameType:
    _site: Word  # zero in what a signal's handler is given

    def __init__(self, site: int = 0) -> None:
        self._site = site

    def _known_site(self) -> int:
        if self._site == 0:
            raise NotImplementedError("postc does not know where a signal came")
        return self._site

    @property
    def f_code(self) -> CodeType:
        return CodeType(self._known_site())

    @property
    def f_lineno(self) -> int:
        return site_line(self._known_site())


@named("traceback")
class TracebackType:
    _error: BaseException
    _size: Word  # how many of the lines that it has passed, from the innermost

    def __init__(self, error: BaseException) -> None:
        self._error, self._size = error, trace_size(error)

    def _sites(self) -> list[int]:
        """Outermost first."""
        size = min(self._size, trace_size(self._error))
        return [trace_site(self._error, at) for at in range(size - 1, -1, -1)]

    @property
    def tb_frame(self) -> FrameType:
        return FrameType(trace_site(self._error, self._size - 1))

    @property
    def tb_lineno(self) -> int:
        return self.tb_frame.f_lineno

    @property
    def tb_next(self) -> TracebackType | None:
        if self._size <= 1:
            return None
        inner = TracebackType(self._error)
        inner._size = self._size - 1
        return inner
