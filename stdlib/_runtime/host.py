"""Primitives of an extension module: cpyext/host/. `call` is the address of a call from Python."""

from _intrinsics import Word, primitive
from _python.objects import PyObject


@primitive("post_host_is_omitted")
def is_omitted(call: Word, at: Word) -> bool: ...


@primitive("post_host_argument")
def argument(call: Word, at: Word) -> PyObject: ...


@primitive("post_host_float_argument")
def float_argument(call: Word, at: Word) -> float:
    """This and the next are -1 if the argument is that, or is not plainly such a number."""


@primitive("post_host_int_argument")
def int_argument(call: Word, at: Word) -> int: ...


@primitive("post_host_argument_name")
def argument_name(call: Word, at: Word) -> str | None: ...


@primitive("post_host_release")
def release(call: Word) -> None:
    """Lets go of the GIL, if the function may run long without it."""


@primitive("post_host_reacquire")
def reacquire(call: Word) -> None: ...


@primitive("post_host_give_float")
def give_float(call: Word, value: float) -> None: ...


@primitive("post_host_give_int")
def give_int(call: Word, value: Word) -> None: ...


@primitive("post_host_give")
def give(call: Word, value: PyObject | None) -> None: ...


@primitive("post_host_set_field")
def set_field(target: PyObject, name: PyObject, value: PyObject) -> Word:
    """Sets one of a frozen dataclass too."""


@primitive("post_host_module")
def module() -> PyObject: ...


@primitive("post_host_class_methods")
def class_methods(position: Word) -> PyObject | None:
    """A list of each method's name, role and function."""
