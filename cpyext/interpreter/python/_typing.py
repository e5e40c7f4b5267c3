"""`_typing`: type variables, `Generic` and `type` statements. `typing` does most of their work."""

from __future__ import annotations

import sys
from typing import Any


def _typing() -> Any:
    import typing

    return typing


def _idfunc(value: Any, /) -> Any:
    return value


class _Named:
    __slots__ = ()
    __name__: str

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            raise TypeError(
                f"type 'typing.{cls.__mro__[1].__name__}' is not an acceptable base type"
            )
        cls.__module__ = "typing"

    def _declare(self, name: str) -> None:
        if not isinstance(name, str):
            owner = type(self).__name__.lower()
            raise TypeError(f"{owner}() argument 'name' must be str, not {type(name).__name__}")
        vars(self).update(__name__=name, __module__=sys._getframemodulename(0))

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return self.__name__

    def __mro_entries__(self, bases: Any) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class _Later:
    """An attribute whose expression runs when it is first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        value = vars(instance)[self.name] = vars(instance)["_evaluate"]()
        return value


def _declare_variance(
    self: Any, bound: Any, covariant: bool, contravariant: bool, infers: bool
) -> None:
    if covariant and contravariant:
        raise ValueError("Bivariant types are not supported.")
    if infers and (covariant or contravariant):
        raise ValueError("Variance cannot be specified with infer_variance.")
    self.__covariant__, self.__contravariant__ = bool(covariant), bool(contravariant)
    self.__infer_variance__ = bool(infers)
    self.__bound__ = (
        None if bound is None else _typing()._type_check(bound, "Bound must be a type.")
    )


def _show_variance(self: Any) -> str:
    sign = "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
    return str(self.__name__ if self.__infer_variance__ else sign + self.__name__)


class TypeVar(_Named):
    __bound__: Any = _Later()
    __constraints__: Any = _Later()

    def __init__(
        self,
        name: str,
        *constraints: Any,
        bound: Any = None,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        self._declare(name)
        _declare_variance(self, bound, covariant, contravariant, infer_variance)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self.__constraints__ = constraints

    def __typing_subst__(self, arg: Any) -> Any:
        return _typing()._typevar_subst(self, arg)

    def __repr__(self) -> str:
        return _show_variance(self)

    def __or__(self, other: Any) -> Any:
        return _typing()._make_union(self, other)

    def __ror__(self, other: Any) -> Any:
        return _typing()._make_union(other, self)


class TypeVarTuple(_Named):
    def __init__(self, name: str) -> None:
        self._declare(name)

    def __iter__(self) -> Any:
        return iter([_typing().Unpack[self]])

    def __typing_subst__(self, arg: Any) -> Any:
        raise TypeError("Substitution of bare TypeVarTuple is not supported")

    def __typing_prepare_subst__(self, alias: Any, args: Any) -> Any:
        return _typing()._typevartuple_prepare_subst(self, alias, args)


class _Half:
    _suffix: str

    def __init__(self, origin: Any) -> None:
        self.__origin__ = origin

    def __eq__(self, other: Any) -> Any:
        return self.__origin__ == other.__origin__ if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        origin = self.__origin__
        return f"{origin.__name__ if type(origin) is ParamSpec else repr(origin)}.{self._suffix}"

    def __mro_entries__(self, bases: Any) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class ParamSpecArgs(_Half):
    __module__ = "typing"
    _suffix = "args"


class ParamSpecKwargs(_Half):
    __module__ = "typing"
    _suffix = "kwargs"


class ParamSpec(_Named):
    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        self._declare(name)
        _declare_variance(self, bound, covariant, contravariant, infer_variance)

    args = property(ParamSpecArgs, doc="The positional arguments.")
    kwargs = property(ParamSpecKwargs, doc="The keyword arguments.")
    __repr__ = TypeVar.__repr__
    __or__ = TypeVar.__or__
    __ror__ = TypeVar.__ror__

    def __typing_subst__(self, arg: Any) -> Any:
        return _typing()._paramspec_subst(self, arg)

    def __typing_prepare_subst__(self, alias: Any, args: Any) -> Any:
        return _typing()._paramspec_prepare_subst(self, alias, args)


def _unpacked(variables: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([next(iter(each)) if type(each) is TypeVarTuple else each for each in variables])


class TypeAliasType(_Named):
    __value__: Any = _Later()

    def __init__(self, name: str, value: Any, *, type_params: tuple[Any, ...] = ()) -> None:
        self._declare(name)
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        vars(self).update(__value__=value, __type_params__=type_params)

    @property
    def __parameters__(self) -> tuple[Any, ...]:
        return _unpacked(vars(self)["__type_params__"])

    def __setattr__(self, name: str, value: Any = None) -> None:
        raise AttributeError(
            f"attribute '{name}' of 'typing.TypeAliasType' objects is not writable"
        )

    __delattr__ = __setattr__

    def __getitem__(self, args: Any) -> Any:
        if not vars(self)["__type_params__"]:
            raise TypeError("Only generic type aliases are subscriptable")
        return type(list[int])(self, args)  # type: ignore[misc]

    def __or__(self, other: Any) -> Any:
        return sys._unite(self, other)

    def __ror__(self, other: Any) -> Any:
        return sys._unite(other, self)


class Generic:
    """Abstract base class for generic types."""

    __module__ = "typing"
    __slots__ = ()

    def __class_getitem__(cls, params: Any) -> Any:
        return _typing()._generic_class_getitem(cls, params)

    def __init_subclass__(cls, *args: Any, **names: Any) -> None:
        _typing()._generic_init_subclass(cls, *args, **names)


# The evaluator calls the rest.


def _defer(instance: Any, name: str, evaluate: Any) -> None:
    del vars(instance)[name]
    vars(instance)["_evaluate"] = evaluate


def _make_variable(name: str, bound: Any = None, constraints: Any = None) -> TypeVar:
    variable = TypeVar(name, infer_variance=True)
    del variable.__module__
    if bound or constraints:
        _defer(variable, "__bound__" if bound else "__constraints__", bound or constraints)
    return variable


def _make_param_spec(name: str) -> ParamSpec:
    return ParamSpec(name, infer_variance=True)


def _make_variable_tuple(name: str) -> TypeVarTuple:
    return TypeVarTuple(name)


def _make_generic(variables: tuple[Any, ...]) -> Any:
    return _typing()._GenericAlias(Generic, _unpacked(variables))


def _make_alias(parts: tuple[str, Any, Any]) -> TypeAliasType:
    name, variables, evaluate = parts
    alias = TypeAliasType(name, None, type_params=variables or ())
    _defer(alias, "__value__", evaluate)
    return alias
