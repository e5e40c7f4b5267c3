"""Raising, kept out of the paths that check for it."""

from typing import NoReturn

from _intrinsics import cold, type_name


@cold
def raise_no_memory() -> NoReturn:
    raise MemoryError()


@cold
def raise_overflow() -> NoReturn:
    raise OverflowError("integer overflow")


@cold
def raise_recursion() -> NoReturn:
    raise RecursionError("maximum recursion depth exceeded")


@cold
def raise_unbound_local(name: str) -> NoReturn:
    raise UnboundLocalError(
        "cannot access local variable '" + name + "' where it is not associated with a value"
    )


@cold
def raise_unbound_global(name: str) -> NoReturn:
    raise NameError("name '" + name + "' is not defined", name=name)


@cold
def raise_unset_attribute[T](instance: T, name: str) -> NoReturn:
    message = "'" + type_name(instance) + "' object has no attribute '" + name + "'"
    raise AttributeError(message, name=name)


@cold
def raise_type_error(message: str) -> NoReturn:
    raise TypeError(message)


@cold
def raise_value_error(message: str) -> NoReturn:
    raise ValueError(message)


@cold
def raise_index_error(message: str) -> NoReturn:
    raise IndexError(message)


@cold
def raise_runtime_error(message: str) -> NoReturn:
    raise RuntimeError(message)


@cold
def raise_key_error[K](key: K) -> NoReturn:
    raise KeyError(key)


@cold
def raise_stop_iteration() -> NoReturn:
    raise StopIteration()
