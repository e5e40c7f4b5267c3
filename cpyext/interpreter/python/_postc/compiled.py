"""What makes compiled functions and classes look as Python's do.

src/typeck/body/calls/descriptions.rs writes the descriptions, and stdlib/_python/ passes them.
"""

from __future__ import annotations

import sys
from typing import Any

from _postc import modules

_SEPARATOR = "\x1f"
_Function: Any = type(lambda: None)
_VARARGS, _VARKEYWORDS = 0x4, 0x8
_KINDS = {"": 0, "y": 0x20, "a": 0x80, "ay": 0x200}
_OPTIMIZED_WITH_LOCALS = 0x3
_COPIED_BY_WRAPS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")


def show_handled(handled: Any) -> None:
    """`handled` gives the exception that compiled code is handling."""
    own = sys.exception

    def exception() -> Any:
        error = own()
        return handled() if error is None else error

    def exc_info() -> Any:
        error = exception()
        return (None, None, None) if error is None else (type(error), error, error.__traceback__)

    sys.exception, sys.exc_info = exception, exc_info


def _blank() -> None:
    raise TypeError("the code of a compiled function cannot be run")


class Face:
    """Holds the attributes of a compiled function, in an interpreted one of the same shape."""

    def __init__(self, text: str, defaults: tuple[Any, ...], mentioned: tuple[Any, ...]) -> None:
        module, name, doc, postponed, file, line, marks, result, *rest = text.split(_SEPARATOR)
        params = [(it[0], it[1:], written) for it, written in zip(rest[::2], rest[1::2])]
        params = params["b" in marks and params[0][0] != "*" :]
        by_kind = {kind: [it[1] for it in params if it[0] == kind] for kind in "/ k*#"}
        positional, given = by_kind["/"] + by_kind[" "], dict(defaults)
        variables = (*positional, *by_kind["k"], *by_kind["*"], *by_kind["#"])
        flags = _VARARGS * len(by_kind["*"]) | _VARKEYWORDS * len(by_kind["#"])
        code = _blank.__code__.replace(
            co_argcount=len(positional),
            co_posonlyargcount=len(by_kind["/"]),
            co_kwonlyargcount=len(by_kind["k"]),
            co_nlocals=len(variables),
            co_varnames=variables,
            co_flags=flags | _KINDS[marks.rstrip("b")] | _OPTIMIZED_WITH_LOCALS,
            co_filename=file,
            co_firstlineno=int(line),
            co_name=name.rpartition(".")[2],
            co_qualname=name,
        )
        self._function = function = _Function(code, modules.names_of(module))
        function.__doc__ = doc[1:] if doc else None
        function.__defaults__ = tuple([given[it] for it in positional if it in given]) or None
        function.__kwdefaults__ = {it: given[it] for it in by_kind["k"] if it in given} or None
        texts = [it[1:] for it in params] + [("return", result)]
        self._unread: Any = module, bool(postponed), texts, mentioned

    def _read_annotations(self) -> None:
        module, is_postponed, texts, mentioned = self._unread
        modules.learn(module, mentioned)
        self._function.__annotations__ = {
            name: modules.annotation(module, text, is_postponed) for name, text in texts if text
        }

    def get(self, compiled: Any, name: str) -> Any:
        function = self._function
        if name == "__annotations__" and self._unread is not None:
            self._read_annotations()
            self._unread = None
        if name in ("__reduce__", "__reduce_ex__"):
            modules.publish(function.__module__, function.__qualname__, compiled)
            return lambda protocol=0: function.__qualname__
        return getattr(function, name)

    def set(self, name: str, *value: Any) -> None:
        """With no value, it deletes."""
        if name in ("__code__", "__defaults__", "__kwdefaults__"):
            raise TypeError(f"cannot change {name} of a compiled function")
        if name == "__annotations__":
            self._unread = None
        (setattr if value else delattr)(self._function, name, *value)


def face(description: Any) -> Face | None:
    return description and Face(*description)


def face_of_wrapper(description: Any, wrapped: Any) -> Face | None:
    """Of a function that `functools.wraps` has been applied to."""
    made = face(description)
    if made is not None:
        for name in _COPIED_BY_WRAPS:
            if hasattr(wrapped, name):
                made.set(name, getattr(wrapped, name))
        vars(made._function).update(getattr(wrapped, "__dict__", {}), __wrapped__=wrapped)
    return made


def disguise(names: dict[str, Any], name: str) -> None:
    """Has `isinstance` take a compiled generator or coroutine for one of Python's."""

    def generator() -> Any:
        yield

    async def coroutine() -> None:
        pass

    async def async_generator() -> object:
        yield

    for make in (generator, coroutine, async_generator):
        if name == make.__name__:
            sample: Any = make()
            names["__class__"] = type(sample)
            getattr(sample, "close", int)()


class _Fields(dict):  # type: ignore[type-arg]
    """`vars` of an instance: a copy, whose stores also go to the instance."""

    def __init__(self, owner: Any) -> None:
        super().__init__(_state(owner))
        self._owner = owner

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self._owner, name, value)
        super().__setitem__(name, value)

    def update(self, *others: Any, **names: Any) -> None:
        for name, value in dict(*others, **names).items():
            self[name] = value

    def _refuse(self, *args: Any) -> Any:
        raise TypeError("the fields of a compiled object can only be read and assigned")

    __delitem__ = __ior__ = clear = pop = popitem = setdefault = _refuse

    def __reduce__(self) -> Any:
        return dict, (dict(self),)


def _state(instance: Any) -> dict[str, Any]:
    names = [name for name in _stored[type(instance)] if hasattr(instance, name)]
    return {name: getattr(instance, name) for name in names}


_stored: dict[type, list[str]] = {}


def _refuse_subclass(kind: Any, /, **keywords: Any) -> None:
    # A compiled subclass has a base of postc's between it and its own.
    if kind.__base__.__module__ != "postc":
        raise TypeError(
            f"an interpreted class cannot extend the compiled class {kind.__base__.__name__}; "
            "list its module in `interpreted`"
        )


def add_protocols(names: dict[str, Any], is_plain: bool) -> None:
    """`is_plain`: the class has no built-in base."""
    names.setdefault("__init_subclass__", classmethod(_refuse_subclass))
    if is_plain:
        names.setdefault("__getstate__", lambda self: _state(self))
        names["__dict__"] = property(_Fields)
    else:
        # Its `__new__` does it all.
        names["__init__"] = lambda self, /, *args, **keywords: None


class _Record:
    """Stands for an attribute that `dataclasses` gives a class, until one is first asked for."""

    def __init__(self, complete: Any, name: str) -> None:
        self._complete, self._name = complete, name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return getattr(self._complete(), self._name)


def complete_class(kind: Any, description: Any, stored: str, flavor: str, is_frozen: bool) -> None:
    text, defaults, mentioned = description
    module, name, doc, postponed, *rest = text.split(_SEPARATOR)
    kind.__module__, kind.__qualname__, kind.__doc__ = module, name, doc[1:] if doc else None
    modules.publish(module, name, kind)
    _stored[kind] = stored.split()
    fields, given = [*zip(rest[::3], rest[1::3], rest[2::3])], dict(defaults)

    def annotate() -> None:
        modules.learn(module, mentioned)
        kind.__annotations__ = {
            it[0]: modules.annotation(module, it[1], bool(postponed)) for it in fields
        }

    def as_dataclass() -> Any:
        dataclasses = __import__("dataclasses")
        annotate()
        names = {"__annotations__": kind.__annotations__, "__module__": module, "__doc__": name}
        for field, _, options in fields:
            chosen = {it: it in options.split() for it in ("init", "repr", "compare", "kw_only")}
            if field in given:
                chosen["default_factory" if "factory" in options else "default"] = given[field]
            names[field] = dataclasses.field(**chosen)
        unwritten = dict.fromkeys(("init", "repr", "eq"), False)
        model = dataclasses.dataclass(type(kind.__name__, (), names), **unwritten)
        for option in unwritten:
            setattr(model.__dataclass_params__, option, True)
        model.__dataclass_params__.frozen = is_frozen
        kind.__dataclass_fields__ = model.__dataclass_fields__
        kind.__dataclass_params__ = model.__dataclass_params__
        return kind

    if flavor:
        positional = tuple([it[0] for it in fields if "kw_only" not in it[2]])
        kind.__match_args__ = positional  # type: ignore[misc]
    if flavor == "dataclass":
        for attribute in ("__dataclass_fields__", "__dataclass_params__"):
            setattr(kind, attribute, _Record(as_dataclass, attribute))
    elif flavor == "tuple":
        kind._fields, kind._field_defaults = kind.__match_args__, given
        kind.__getnewargs__ = lambda self: tuple(self)
    if flavor and "inspect" in sys.modules:
        annotate()


def as_generated(method: Any) -> Any:
    """`pprint` lays out a dataclass only if its `__repr__` seems to be the generated one."""

    def __repr__(self: Any) -> Any:
        return method(self)

    __repr__.__wrapped__ = type("__create_fn__", (), {})
    return __repr__


def new_enum(description: Any, base: str, mixed_in: Any, members: Any, names: Any) -> Any:
    module, name, doc, _ = description[0].split(_SEPARATOR)
    make = getattr(__import__("enum"), base)
    mixed_in = mixed_in if base in ("Enum", "Flag") else None
    kind = make(name.rpartition(".")[2], members, module=module, qualname=name, type=mixed_in)
    kind.__doc__ = doc[1:] if doc else None
    for attribute, value in names.items():
        if attribute not in ("name", "value", "__module__", "__slots__", *kind.__members__):
            setattr(kind, attribute, value)
    modules.publish(module, name, kind)
    return kind
