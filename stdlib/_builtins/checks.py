"""Raising, kept out of the paths that check for it."""

from typing import NoReturn

from _intrinsics import cold, errors_are_plain, polls, type_name
from _runtime.interrupts import release_reserve

from _builtins.plain_errors import raise_plain


@cold
def raise_no_memory() -> NoReturn:
    if polls():
        release_reserve()
    if errors_are_plain():
        raise_plain("MemoryError")
    raise MemoryError()


@cold
def raise_overflow() -> NoReturn:
    if errors_are_plain():
        raise_plain("OverflowError: integer overflow")
    raise OverflowError("integer overflow")


@cold
def raise_recursion() -> NoReturn:
    if errors_are_plain():
        raise_plain("RecursionError: maximum recursion depth exceeded")
    raise RecursionError("maximum recursion depth exceeded")


@cold
def raise_unbound_local(name: str) -> NoReturn:
    raise UnboundLocalError(
        "cannot access local variable '" + name + "' where it is not associated with a value"
    )


@cold
def raise_unbound_global(name: str) -> NoReturn:
    if errors_are_plain():
        raise_plain("NameError: name '" + name + "' is not defined")
    raise NameError("name '" + name + "' is not defined", name=name)


@cold
def raise_unset_attribute[T](instance: T, name: str) -> NoReturn:
    message = "'" + type_name(instance) + "' object has no attribute '" + name + "'"
    raise AttributeError(message, name=name)


@cold
def raise_type_error(message: str) -> NoReturn:
    if errors_are_plain():
        raise_plain("TypeError: " + message if message else "TypeError")
    raise TypeError(message)


@cold
def raise_bad_operands(problem: str, left: str, right: str) -> NoReturn:
    raise_type_error(problem + " '" + left + "' and '" + right + "'")


@cold
def raise_assertion[M](message: M = None) -> NoReturn:
    if errors_are_plain():
        raise_plain("AssertionError: " + message if message else "AssertionError")
    raise AssertionError() if message is None else AssertionError(message)


@cold
def raise_unreachable() -> NoReturn:
    if errors_are_plain():
        raise_plain("SystemError: reached code that postc took for unreachable")
    raise SystemError("reached code that postc took for unreachable")


@cold
def raise_value_error(message: str) -> NoReturn:
    if errors_are_plain():
        raise_plain("ValueError: " + message if message else "ValueError")
    raise ValueError(message)


@cold
def raise_index_error(message: str) -> NoReturn:
    if errors_are_plain():
        raise_plain("IndexError: " + message if message else "IndexError")
    raise IndexError(message)


@cold
def raise_overflow_error(message: str) -> NoReturn:
    if errors_are_plain():
        raise_plain("OverflowError: " + message)
    raise OverflowError(message)


@cold
def raise_runtime_error(message: str) -> NoReturn:
    if errors_are_plain():
        raise_plain("RuntimeError: " + message if message else "RuntimeError")
    raise RuntimeError(message)


@cold
def raise_key_error[K](key: K) -> NoReturn:
    raise KeyError(key)


@cold
def raise_stop_iteration() -> NoReturn:
    raise StopIteration()
