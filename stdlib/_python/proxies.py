"""Native functions and instances as Python objects that refer to them.

An instance's Python class has its name, and a method or property for each of its members.
"""

from __future__ import annotations

from _builtins.buffer import Buffer
from _builtins.checks import raise_unset_attribute
from _builtins.iteration import iterate
from _builtins.text_files import TextIO
from _intrinsics import (
    Word,
    address,
    call_from_python,
    cold,
    defines,
    field_values,
    fits,
    function_address,
    has_attribute,
    has_interpreter,
    has_order,
    is_builtin_class,
    is_class,
    is_class_value,
    is_enum,
    is_reference,
    is_whole_class,
    member_description,
    member_list,
    qualified_name,
    reflect,
    same_type,
    type_name,
    unchecked_cast,
    use_member,
    zero,
)
from _runtime import python
from _runtime.text import holds_shared
from postyp import UInt8

from _python.objects import PyObject
from _python.arguments import Arguments
from _python.classes import add_constructor, enum_member, face_of, helper, own_class
from _python.delegation import METHODS, offers, resume_from_python
from _python.errors import builtin_class, builtin_class_of, checked, raise_in_caller, required
from _python.streams import stream_from_python, stream_to_python
from _python.twins import twin_class
from _python.unwrapping import from_python
from _python.wrapping import to_python

# The special methods that do not come from a class's own members. Their indexes are below zero.
REPR = -1
STR = -2
FORMAT = -3
HASH = -4
BOOL = -5
EQUAL = -6
LESS = -7
LESS_OR_EQUAL = -8
LENGTH = -9
ITERATOR = -10
NEXT = -11
WRITE = -12
DROP = -13
READ_ADDED = -14
ALL_ADDED = -15
RESUME = -16  # and below, for each of `METHODS`
DESCRIBE = 1 << 20  # added to an index; as in cpyext/glue/proxies.c

# What Python stores on a function that has no closure must last as long as the function.
_KEPT = list[PyObject]()


class Proxy:
    def take[K](self, kind: type[K]) -> K | None:
        """The native value, if it is a `kind`."""
        return None


class ProxyOf[T](Proxy):
    value: T

    def __init__(self, value: T) -> None:
        self.value = value

    def take[K](self, kind: type[K]) -> K | None:
        if fits(T, kind):
            return self.value
        else:
            return None


def native_of[K](value: PyObject, kind: type[K]) -> K | None:
    proxy = python.proxy_of(value)
    if has_attribute(kind, "_from_twin") and proxy is None:
        twin = kind._from_twin(value)
        return twin if isinstance(twin, kind) else None
    if has_interpreter() and same_type(kind, TextIO) and proxy is None:
        return stream_from_python(value)
    return None if proxy is None else proxy.take(kind)


def identity[T](value: T) -> int:
    """A value that takes no space has an odd number, and a bound method has none."""
    if not is_reference(value):
        return address(value) + 1
    return 0 if type_name(value) == "method" else address(value)


def wrap_function[F](function: F) -> PyObject:
    key = identity(function)
    known = python.find_proxied(key)
    if known is not None:
        return known
    proxy = ProxyOf[F](function)
    enter = function_address(_enter_function, proxy, 0, zero(PyObject), zero(PyObject))
    made = required(python.new_function(enter, 0, str(function.__name__), key, proxy))
    if has_interpreter():
        python.describe(made, type_name(function) in ("function", "Wrapper"))
        if not is_reference(function):
            _KEPT.append(made)
    return made


def _enter_function[F](
    proxy: ProxyOf[F], index: Word, values: PyObject, names: PyObject | None
) -> PyObject | None:
    try:
        if has_interpreter() and index == DESCRIBE:
            return python.none() if is_class_value(proxy.value) else face_of(proxy.value)
        given = Arguments(values, 0, names)
        return call_from_python(proxy.value, given)
    except BaseException as error:
        raise_in_caller(error)
        return None


def wrap_instance[T](value: T) -> PyObject:
    """`value` is exactly a `T`."""
    if has_attribute(value, "_as_twin") and (twin := value._as_twin(value)) is not None:
        return twin
    if has_interpreter() and isinstance(value, TextIO):
        if (stream := stream_to_python(value)) is not None:
            return stream
    key = identity(value)
    known = python.find_proxied(key)
    if known is not None:
        return known
    if has_interpreter() and is_class(value) and is_enum(value):
        return enum_member(value, own_class(T))
    kind = own_class(T) if has_interpreter() and is_class(value) else class_for(value, None)
    return required(python.new_instance(kind, _base_arguments(value), key, ProxyOf[T](value)))


def class_for[T, B](value: T, container: B) -> PyObject:
    """`container` is the built-in class of an object that will share the value's items, or None."""
    kind = python.find_class(address(T) + 2)
    return _new_class(value, container) if kind is None else kind


def _base_arguments[T](value: T) -> PyObject:
    """What the built-in base of the value's Python class is made from."""
    if fits(value, BaseException):
        return to_python(value.args)
    elif has_attribute(value, "__mixed_in__"):
        return to_python((value.value,))
    elif has_attribute(value, "_asdict"):
        return to_python((field_values(value, "all"),))
    else:
        return to_python(())


def _base[T](value: T) -> PyObject | None:
    if fits(value, BaseException):
        return builtin_class_of(value)
    elif has_attribute(value, "__mixed_in__") or has_attribute(value, "_asdict"):
        return _base_arguments(value).__getitem__(0)._type()
    else:
        return None


class Namespace:
    """That of a class which is being made."""

    names: PyObject
    enter: int

    def __init__(self, enter: int, qualified: str, name: str) -> None:
        self.names = required(python.new_dict())
        self.enter = enter
        self.names.__setitem__("__module__", qualified.removesuffix("." + name))
        self.names.__setitem__("__slots__", ())

    def add(self, name: str, index: int, use: str = "c") -> None:
        member = required(python.new_function(self.enter, index, name, 0, None))
        if has_interpreter() and use == "c" and index >= 0:
            python.describe(member, True)
        if use != "c":
            member = required(python.new_property(member, member if use == "w" else None))
        checked(python.set_item(self.names, required(python.from_name(name)), member))

    def add_members(self, listed: str) -> None:
        index = 0
        for member in listed.split():
            self.add(member[1:], index, member[0])
            index += 1

    def add_all[T](self, kind: type[T], has_base: bool) -> None:
        """`has_base`: it extends a built-in class."""
        self.add("__repr__", REPR)
        self.add("__str__", STR)
        self.add("__format__", FORMAT)
        if not has_base or defines(kind, "__eq__"):
            self.add("__hash__", HASH)
        if not has_base:
            self.add("__bool__", BOOL)
            self.add("__eq__", EQUAL)
            _add_protocols(kind, self)
        self.add_members(member_list(T))


@cold
def _new_class[T, B](value: T, container: B) -> PyObject:
    python.set_lasting(True)
    try:
        enter = function_address(enter_member, T, zero(Proxy), 0, zero(PyObject), zero(PyObject))
        space = Namespace(enter, qualified_name(value), type_name(value))
        base = _base(value) if container is None else container
        space.add_all(T, base is not None)
        if has_interpreter() and has_attribute(value, "_inject"):
            helper("disguise")(space.names, type_name(value))
        return required(python.new_class(address(T) + 2, type_name(value), base, space.names))
    finally:
        python.set_lasting(False)


def _add_protocols[T](value: type[T], space: Namespace) -> None:
    if (is_class(value) or has_attribute(value, "_as_twin")) and has_order(value, value):
        space.add("__lt__", LESS)
    if (is_class(value) or has_attribute(value, "_as_twin")) and has_order(value, value, True):
        space.add("__le__", LESS_OR_EQUAL)
    if has_attribute(value, "__len__"):
        space.add("__len__", LENGTH)
    if has_attribute(value, "__iter__"):
        space.add("__iter__", ITERATOR)
    if has_attribute(value, "__next__"):
        space.add("__next__", NEXT)
    if not is_class(value) and has_attribute(value, "readinto"):
        space.add("write", WRITE)
    if not is_class(value) and reflect("has table", zero(T)):
        space.add("__getattr__", READ_ADDED)
        space.add("__dict__", ALL_ADDED, "r")
    if has_attribute(value, "_resume"):
        space.add("__del__", DROP)
    if has_attribute(value, "_inject"):
        for at, name in enumerate(METHODS.split()):
            if offers(value, name):
                space.add(name, RESUME - at)


def enter_member[T](
    kind: type[T], proxy: Proxy | None, index: Word, values: PyObject, names: PyObject | None
) -> PyObject | None:
    try:
        if has_interpreter() and index >= DESCRIBE:
            return helper("face")(member_description(T, index - DESCRIBE))
        given = Arguments(values, 1, names)
        held = python.proxy_of(given.receiver())
        if not isinstance(held, ProxyOf[T]):
            given.refuse()
        if has_attribute(T, "_resume") and index == DROP:
            # Its own finalizer would wait until native code next ran.
            if not holds_shared(unchecked_cast(held, Buffer[UInt8])):
                held.value.__del__()
            return python.none()
        value = held.value
        if index < 0:
            return _special(value, index, given)
        return use_member(value, index, given)
    except BaseException as error:
        raise_in_caller(error)
        return None


def _special[T](value: T, index: int, given: Arguments) -> PyObject:
    if index == REPR:
        return to_python(repr(value))
    if index == STR:
        return to_python(str(value))
    if index == FORMAT:
        return to_python(format(value, from_python(given.get(0), str)))
    if index == HASH:
        return to_python(hash(value))
    if index == BOOL:
        return to_python(bool(value))
    if has_attribute(value, "__len__") and index == LENGTH:
        return to_python(len(value))
    if has_attribute(value, "__iter__") and index == ITERATOR:
        return to_python(iterate(value))
    if has_attribute(value, "__next__") and index == NEXT:
        return to_python(value.__next__())
    if not is_class(value) and has_attribute(value, "readinto") and index == WRITE:
        return to_python(value.write(required(python.to_bytes(given.get(0)))))
    if not is_class(value) and reflect("has table", value) and ALL_ADDED <= index <= READ_ADDED:
        return _use_namespace(value, index, given)
    if has_attribute(value, "_inject") and index <= RESUME:
        return resume_from_python(value, METHODS.split()[RESUME - index], given)
    return _compare(value, index, given.get(0))


def _use_namespace[T](value: T, index: int, given: Arguments) -> PyObject:
    """It is a class of the library's that takes any attribute. They can only be read."""
    if index == ALL_ADDED:
        names = required(python.new_dict())
        for name in reflect("names", value):
            names.__setitem__(name, reflect("get own", value, name))
        read_only = names._type()._field("__dict__")._type()
        return read_only(names)
    name = str(given.get(0))
    if not reflect("has own", value, name):
        raise_unset_attribute(value, name)
    return to_python(reflect("get own", value, name))


def _compare[T](value: T, index: int, operand: PyObject) -> PyObject:
    proxy = python.proxy_of(operand)
    if not isinstance(proxy, ProxyOf[T]):
        return python.not_implemented()
    other = proxy.value
    if (
        (is_class(value) or has_attribute(value, "_as_twin"))
        and has_order(value, value)
        and index == LESS
    ):
        return to_python(value < other)
    if (
        (is_class(value) or has_attribute(value, "_as_twin"))
        and has_order(value, value, True)
        and index == LESS_OR_EQUAL
    ):
        return to_python(value <= other)
    return to_python(value == other)


def _wrap_own_class[T](kind: type[T]) -> PyObject:
    made = own_class(kind)
    if not is_enum(kind):
        add_constructor(kind, made)
    return made


def _twin_of_exception[C](kind: C) -> PyObject | None:
    return twin_class(kind) if fits(kind, type[BaseException]) else None


def wrap_class[C](kind: C) -> PyObject:
    """A built-in class is Python's own. Without an interpreter, any other can only be called."""
    if has_interpreter() and is_whole_class(kind):
        return _wrap_own_class(kind)
    elif not is_builtin_class(kind):
        if has_interpreter() and (twin := _twin_of_exception(kind)) is not None:
            return twin
        return wrap_function(kind)
    else:
        builtin = builtin_class(kind.__name__)
        if builtin is None:
            raise TypeError("the class '" + kind.__name__ + "' cannot become a Python object")
        return builtin
