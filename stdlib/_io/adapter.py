"""A program's own object with `write`, where the library keeps a text file."""

from _builtins.text_files import TextIO
from _intrinsics import has_attribute, is_union, visit
from _io.memory import StringIO


class _Adapter[F](StringIO):
    _file: F

    def __init__(self, file: F) -> None:
        super().__init__()
        self._file = file

    def write(self, text: str, /) -> int:
        if text:
            self._file.write(text)
        return len(text)

    def flush(self) -> None:
        if has_attribute(self._file, "flush"):
            self._file.flush()


def text_file[F](file: F) -> TextIO | None:
    if is_union(file):
        return visit(file, TextIO | None, text_file)
    elif file is None or isinstance(file, TextIO):
        return file
    else:
        return _Adapter(file)
