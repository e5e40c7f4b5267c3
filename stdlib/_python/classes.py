"""The program's own classes and functions, as the interpreter's modules expect to find them.

`_postc/compiled.py` there has the other half.
"""

from __future__ import annotations

from _intrinsics import (
    Word,
    address,
    bases,
    blank,
    call_from_python,
    cold,
    defines,
    description,
    each,
    enum_members,
    fits,
    function_address,
    has_attribute,
    is_class,
    is_dataclass,
    is_enum,
    is_frozen,
    is_named_tuple,
    member_list,
    qualified_name,
    restore_fields,
    stored_names,
    type_of,
    zero,
)
from _runtime import python

from _python.objects import PyObject
from _python.arguments import Arguments
from _python.errors import builtin_base_of, raise_in_caller, required
from _python.importing import import_extension
from _python.proxies import Namespace, Proxy, ProxyOf, enter_member, identity
from _python.wrapping import to_python


def helper(name: str) -> PyObject:
    return import_extension("_postc.compiled")._getattr(name)


def face_of[F](function: F) -> PyObject:
    if has_attribute(function, "_is_wrapper"):
        return helper("face_of_wrapper")(description(function._function), function.__wrapped__)
    else:
        return helper("face")(description(function))


def own_class[T](kind: type[T]) -> PyObject:
    known = python.find_class(address(T) + 2)
    return _new_class(kind) if known is None else known


def _mixed_in[T](kind: type[T]) -> PyObject:
    """The built-in class whose values it is made of, or None."""
    if has_attribute(kind, "__mixed_in__"):
        return to_python(type_of(zero(T).value))
    elif is_named_tuple(kind):
        return to_python(())._type()
    else:
        return python.none()


def _bases[T](kind: type[T]) -> PyObject | None:
    found = list[PyObject]()
    for base in each(bases(kind)):
        if is_class(base):
            found.append(own_class(base))
        elif fits(base, BaseException):
            found.append(builtin_base_of(base))
    if not found and not _mixed_in(kind)._is(None):
        return _mixed_in(kind)
    return to_python(tuple(found)) if found else None


def _is_plain[T](kind: type[T]) -> bool:
    return not fits(kind, BaseException) and _mixed_in(kind)._is(None)


def _namespace[T](kind: type[T]) -> Namespace:
    enter = function_address(enter_member, T, zero(Proxy), 0, zero(PyObject), zero(PyObject))
    return Namespace(enter, qualified_name(kind), kind.__name__)


@cold
def _new_class[T](kind: type[T]) -> PyObject:
    python.set_lasting(True)
    try:
        if is_enum(kind):
            return _new_enum(kind)
        else:
            parents = _bases(kind)
            # A base's description may mention this class.
            known = python.find_class(address(T) + 2)
            return _new_plain_class(kind, parents) if known is None else known
    finally:
        python.set_lasting(False)


def _new_plain_class[T](kind: type[T], parents: PyObject | None) -> PyObject:
    space = _namespace(kind)
    space.add_all(kind, not _is_plain(kind))
    if _is_plain(kind) and not defines(kind, "__setstate__"):
        enter = function_address(_restore, T, zero(Proxy), 0, zero(PyObject), zero(PyObject))
        space.names.__setitem__("__setstate__", _method(enter, "__setstate__"))
    if is_dataclass(kind) and not defines(kind, "__repr__"):
        shown = helper("as_generated")(space.names.__getitem__("__repr__"))
        space.names.__setitem__("__repr__", shown)
    helper("add_protocols")(space.names, _is_plain(kind))
    made = required(python.new_class(address(T) + 2, kind.__name__, parents, space.names))
    # A call with Python's objects would widen the fields that have no annotation.
    if is_dataclass(kind) or is_named_tuple(kind) or fits(kind, BaseException):
        add_constructor(kind, made)
    flavor = "dataclass" if is_dataclass(kind) else "tuple" if is_named_tuple(kind) else ""
    helper("complete_class")(made, description(kind), stored_names(kind), flavor, is_frozen(kind))
    return made


def _new_enum[T](kind: type[T]) -> PyObject:
    """It is one of `enum`'s, whose members stand for the program's."""
    space, values = _namespace(kind), list[PyObject]()
    space.add_members(member_list(T))
    for name, member in enum_members(kind, True):
        values.append(to_python((name, member.value)))
    base = bases(kind)[0].__name__
    made = helper("new_enum")(description(kind), base, _mixed_in(kind), tuple(values), space.names)
    python.note_class(address(T) + 2, made)
    for _, member in enum_members(kind, True):
        enum_member(member, made)
    return made


def enum_member[T](member: T, kind: PyObject) -> PyObject:
    found = kind(member.value)
    if python.proxy_of(found) is None:
        python.pair(found, identity(member), ProxyOf[T](member))
    return found


def _method(enter: int, name: str) -> PyObject:
    return required(python.new_function(enter, 0, name, 0, None))


def add_constructor[T](kind: type[T], made: PyObject) -> None:
    """As in Python, a plain object exists before `__init__` or `__setstate__` gives it a value."""
    enter = function_address(_construct, T, zero(Proxy), 0, zero(PyObject), zero(PyObject))
    name = "__init__" if _is_plain(kind) else "__new__"
    if name not in made._getattr("__dict__"):
        made._setattr(name, _method(enter, name))


def _construct[T](
    kind: type[T], proxy: Proxy | None, index: Word, values: PyObject, names: PyObject | None
) -> PyObject | None:
    try:
        given = Arguments(values, 1, names)
        if not _is_plain(kind):
            return call_from_python(kind, given)
        held = _held(kind, given)
        if not isinstance(held, ProxyOf[T]):
            given.refuse()
        return _adopt(given.receiver(), held)
    except BaseException as error:
        raise_in_caller(error)
        return None


def _held[T](kind: type[T], given: Arguments) -> Proxy | None:
    """The object that the call gives dies here, so that another can stand for its value."""
    return python.proxy_of(call_from_python(kind, given))


def _restore[T](
    kind: type[T], proxy: Proxy | None, index: Word, values: PyObject, names: PyObject | None
) -> PyObject | None:
    try:
        given = Arguments(values, 1, names)
        if not given.are(1):
            given.refuse()
        made, state = blank(kind), given.get(0)
        restore_fields(made, state)
        return _adopt(given.receiver(), ProxyOf[T](made))
    except BaseException as error:
        raise_in_caller(error)
        return None


def _adopt[T](target: PyObject, held: ProxyOf[T]) -> PyObject:
    if python.proxy_of(target) is not None or not target._type()._is(own_class(T)):
        raise TypeError("an instance of a compiled class can be initialized only once")
    key = identity(held.value)
    python.pair(target, key if python.find_proxied(key) is None else 0, held)
    return python.none()
