"""Python's counterparts of a program's dataclasses, NamedTuples, enums and exceptions."""

from __future__ import annotations

from _intrinsics import (
    bases,
    cold,
    each,
    enum_members,
    field_names,
    fits,
    has_attribute,
    is_class,
    is_dataclass,
    is_enum,
    is_frozen,
    is_named_tuple,
    qualified_name,
)
from _python.objects import PyObject
from _python.errors import required
from _python.importing import import_extension
from _python.wrapping import to_python
from _runtime import host

_CLASSES = dict[str, PyObject]()


def _imported(module: str, name: str) -> PyObject:
    return import_extension(module)._getattr(name)


def python_class[T](kind: type[T]) -> PyObject:
    """Made on first use, so that a module imports only what its calls need."""
    known = _CLASSES.get(qualified_name(kind))
    if known is not None:
        return known
    made = _new_class(kind)
    made._setattr("__module__", host.module()._getattr("__name__"))
    return _CLASSES.setdefault(qualified_name(kind), made)


def _python_bases[T](kind: type[T]) -> list[PyObject]:
    found = list[PyObject]()
    for base in each(bases(kind)):
        if is_class(base):
            found.append(python_class(base))
        elif fits(base, BaseException):
            found.append(_imported("builtins", base.__name__))
    return found


@cold
def _new_class[T](kind: type[T]) -> PyObject:
    name = to_python(kind.__name__)
    parents = to_python(tuple[PyObject, ...](_python_bases(kind)))
    if is_enum(kind):
        pairs = [(pair[0], to_python(pair[1].value)) for pair in enum_members(kind, True)]
        return _imported("enum", bases(kind)[0].__name__)(name, pairs)
    elif is_named_tuple(kind):
        return _imported("collections", "namedtuple")(name, field_names(kind, "all"))
    elif is_dataclass(kind) and not fits(kind, BaseException):
        options = (is_frozen(kind), has_attribute(kind, "__lt__"))
        arguments = (name, _fields(kind), parents, to_python(options[0]), to_python(options[1]))
        make = _imported("dataclasses", "make_dataclass")
        return make._call(arguments, ("bases", "frozen", "order"))
    else:
        return _imported("builtins", "type")(name, parents, dict[str, str]())


def _fields[T](kind: type[T]) -> PyObject:
    make_field = _imported("dataclasses", "field")
    fields = list[PyObject]()
    for name in each(field_names(kind, "all")):
        uses = (name in field_names(kind, "repr"), name in field_names(kind, "compare"))
        field = make_field._call((to_python(uses[0]), to_python(uses[1])), ("repr", "compare"))
        fields.append(to_python((name, "typing.Any", field)))
    return to_python(fields)


@cold
def complete_class[T](kind: type[T], position: int, doc: str | None) -> None:
    """Gives a public class its docstring and its compiled methods."""
    target = python_class(kind)
    if doc is not None:
        target._setattr("__doc__", doc)
    for row in required(host.class_methods(position)).__iter__():
        name, role, function = str(row.__getitem__(0)), str(row.__getitem__(1)), row.__getitem__(2)
        if role == "method":
            member = _imported("functools", "partialmethod")(function)
        elif role == "static":
            member = _imported("builtins", "staticmethod")(function)
        elif role == "getter":
            member = _imported("builtins", "property")(function)
        else:
            member = target._getattr(name)._getattr("setter")(function)
        target._setattr(name, member)


def publish_class[T](name: str, kind: type[T]) -> None:
    host.module()._setattr(name, python_class(kind))


def publish_constant[T](name: str, value: T) -> None:
    host.module()._setattr(name, value)
