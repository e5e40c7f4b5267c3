"""Primitives of an extension module: cpyext/host/. `call` is the address of a call from Python."""

from _intrinsics import primitive
from _python.any import Any


@primitive("post_host_is_omitted")
def is_omitted(call: int, at: int) -> bool: ...


@primitive("post_host_argument")
def argument(call: int, at: int) -> Any: ...


@primitive("post_host_float_argument")
def float_argument(call: int, at: int) -> float:
    """This and the next are -1 if the argument is that, or is not plainly such a number."""


@primitive("post_host_int_argument")
def int_argument(call: int, at: int) -> int: ...


@primitive("post_host_argument_name")
def argument_name(call: int, at: int) -> str | None: ...


@primitive("post_host_release")
def release(call: int) -> None:
    """Lets go of the GIL, if the function may run long without it."""


@primitive("post_host_reacquire")
def reacquire(call: int) -> None: ...


@primitive("post_host_give_float")
def give_float(call: int, value: float) -> None: ...


@primitive("post_host_give_int")
def give_int(call: int, value: int) -> None: ...


@primitive("post_host_give")
def give(call: int, value: Any | None) -> None: ...


@primitive("post_host_set_field")
def set_field(target: Any, name: Any, value: Any) -> int:
    """Sets one of a frozen dataclass too."""


@primitive("post_host_module")
def module() -> Any: ...


@primitive("post_host_class_methods")
def class_methods(position: int) -> Any | None:
    """A list of each method's name, role and function."""
