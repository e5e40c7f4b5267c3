"""A call of C.

A function's `argtypes`, `restype` and `errcheck` are objects, as under CPython. The compiler notes
each type that they are given anywhere, and a call has a case for each.
"""

from __future__ import annotations

from typing import NoReturn

from _builtins.checks import raise_type_error
from _ctypes.arguments import declared, undeclared
from _ctypes.intrinsics import c_call, c_is, c_noted
from _ctypes.kinds import kind_of, lengths_of, zeroed
from _ctypes.scalars import decoded, write
from _ctypes.simple import c_int
from _intrinsics import (
    Auto,
    cold,
    each,
    fits,
    has_attribute,
    inline,
    is_exactly,
    is_fixed_tuple,
    is_type,
    keep_alive,
    raw_convert,
    same_type,
    unchecked_cast,
)
from _runtime.ctypes import swap_errno
from postyp import UInt64


class Setting:
    pass


class SettingOf[T](Setting):
    value: T

    @inline
    def __init__(self, value: T) -> None:
        self.value = value


@inline
def is_setting[S](held: Setting | None, kind: type[S]) -> bool:
    return held is not None and is_exactly(held, S)


@inline
def value_of[S](held: Setting | None, kind: type[S]) -> Auto:
    return unchecked_cast(unchecked_cast(held, Setting), S).value


@cold
def _raise_unset(name: str, attribute: str) -> NoReturn:
    raise NotImplementedError(
        "postc needs the " + attribute + " of " + name + " to be set before it is called,"
        " since the program sets it elsewhere"
    )


@cold
def _raise_too_few(wanted: int, given: int) -> NoReturn:
    noun = " argument (" if wanted == 1 else " arguments ("
    raise_type_error("this function takes at least " + str(wanted) + noun + str(given) + " given)")


@inline
def call[F, Ts](function: F, args: Ts) -> Auto:
    return _checked(function, args, c_noted(F, "errcheck"))


@inline
def _checked[F, Ts, Cs](function: F, args: Ts, checks: Cs) -> Auto:
    result = function._result(args)
    held = function._errcheck
    for check in each(checks):
        if is_setting(held, check):
            return _outcome(value_of(held, check)(result, function, args), result, args)
    for check in each(checks):
        # What the program does with the result was compiled for these types.
        if not fits(result, _outcome(value_of(held, check)(result, function, args), result, args)):
            _raise_unset(function._title(), "errcheck")
    return result


@inline
def _outcome[O, R, Ts](outcome: O, result: R, args: Ts) -> Auto:
    """An `errcheck` that returns the arguments leaves the result as it is."""
    if same_type(outcome, args):
        return result
    elif not is_fixed_tuple(outcome) and isinstance(outcome, tuple) and _are_same(outcome, args):
        return result
    else:
        return outcome


def _are_same[O, Ts](outcome: O, args: Ts) -> bool:
    return outcome == args


@inline
def as_configured[F, Ts, Rs, As](function: F, args: Ts, restypes: Rs, lists: As) -> Auto:
    held = function._restype
    for restype in each(restypes):
        if is_setting(held, restype):
            return _with_restype(function, args, value_of(held, restype), lists)
    if len(restypes) == 0:
        return _with_restype(function, args, c_int, lists)
    else:
        # The default gives an int, which the program may not have been compiled for.
        for restype in each(restypes):
            if c_is(value_of(held, restype), "=") and c_is(value_of(held, restype), "bBhHiIqQP"):
                return _with_restype(function, args, c_int, lists)
        _raise_unset(function._title(), "restype")


@inline
def _with_restype[F, Ts, R, As](function: F, args: Ts, restype: R, lists: As) -> Auto:
    held = function._argtypes
    for listed in each(lists):
        if is_setting(held, listed):
            return invoke(function, args, restype, as_tuple(value_of(held, listed)))
    return invoke(function, args, restype, ())


@inline
def as_tuple[A](argtypes: A) -> Auto:
    if is_fixed_tuple(argtypes):
        return argtypes
    elif has_attribute(argtypes, "_types"):
        return argtypes._types
    else:
        return ()


def invoke[F, Ts, R, As](function: F, args: Ts, restype: R, argtypes: As) -> Auto:
    if len(args) < len(argtypes):
        _raise_too_few(len(argtypes), len(args))
    passed = ()
    position = 0
    if is_fixed_tuple(args):
        for argtype, value in each(argtypes, args):
            position += 1
            passed = passed + (declared(argtype, value, position),)
        for value in each(args[len(argtypes) :]):
            position += 1
            passed = passed + (undeclared(value, position),)
    else:
        if len(args) > len(argtypes):
            raise NotImplementedError(
                "postc needs argtypes for arguments that are spread from a list"
            )
        for argtype in each(argtypes):
            position += 1
            passed = passed + (declared(argtype, args[position - 1], position),)
    result = _result(function, restype, argtypes, passed)
    keep_alive((args, passed))
    return result


@inline
def _result[F, R, As, Ps](function: F, restype: R, argtypes: As, passed: Ps) -> Auto:
    if restype is None:
        _cross(function, None, 0, argtypes, passed)
        return None
    elif not has_attribute(restype, "_instance_kind") and not (
        is_type(restype) and c_is(restype, ".")
    ):
        return restype(decoded(c_int, _cross(function, c_int, 0, argtypes, passed)))
    elif c_is(kind_of(restype), "="):
        return decoded(restype, _cross(function, restype, 0, argtypes, passed))
    else:
        kind = kind_of(restype)
        made = zeroed(kind, lengths_of(restype))
        bits = _cross(function, kind, raw_convert(made._address, UInt64), argtypes, passed)
        if c_is(kind, "["):
            raise NotImplementedError("a C function cannot return an array")
        elif not c_is(kind, "{"):
            write(kind, made._address, bits)
        return made._check_retval_() if has_attribute(made, "_check_retval_") else made


@inline
def _cross[F, R, As, Ps](function: F, kind: R, place: UInt64, argtypes: As, passed: Ps) -> UInt64:
    target, uses_errno = function._target(), function._swaps_errno()
    if uses_errno:
        swap_errno()
    bits = c_call(target, kind, place, argtypes, passed)
    if uses_errno:
        swap_errno()
    return bits
