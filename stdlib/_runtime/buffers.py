"""Primitives for strided buffers: cpyext/glue/strided_buffers.c."""

from _intrinsics import Word, external, primitive
from _python.objects import PyObject


@external("post_view_type")
class View:
    """A Python object's buffer, held until this dies."""


@primitive("post_any_acquire", effect="runs_python")
def acquire(value: PyObject) -> View | None: ...


@primitive("post_view_format")
def format_of(view: View) -> str:
    """Without a prefix that names this machine's byte order."""


@primitive("post_view_item_size")
def item_size(view: View) -> Word: ...


@primitive("post_view_start")
def start(view: View) -> Word: ...


@primitive("post_view_is_writable")
def is_writable(view: View) -> bool: ...


@primitive("post_view_rank")
def rank(view: View) -> Word: ...


@primitive("post_view_extent")
def extent(view: View, axis: Word) -> Word: ...


@primitive("post_view_stride")
def stride(view: View, axis: Word) -> Word: ...


@primitive("post_any_export", effect="runs_python")
def export[O](
    owner: O, start: Word, code: str, item_size: Word, rank: Word, is_writable: bool
) -> PyObject | None:
    """An object that lends this memory. Every axis must be set before it is used."""


@primitive("post_any_export_axis", effect="runs_python")
def set_axis(exporter: PyObject, axis: Word, extent: Word, stride: Word) -> None: ...
