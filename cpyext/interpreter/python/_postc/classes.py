"""Makes the program's classes that have a base, a metaclass or a decorator of Python's.

src/resolve/python_classes/ writes each such statement as calls of what is here.
"""

from __future__ import annotations

from typing import Any

from _postc import modules

_Function = type(lambda: None)
_Cell: Any = type((lambda value: lambda: value)(0).__closure__[0])  # type: ignore[index]
# `type` does this itself, but only for interpreted functions.
_IMPLIED = {
    "__new__": staticmethod,
    "__init_subclass__": classmethod,
    "__class_getitem__": classmethod,
}


def evaluate(module: str, text: str, mentioned: tuple[Any, ...]) -> Any:
    modules.learn(module, mentioned)
    return modules.value_of(text, modules.names_of(module), {})


def _true_bases(written: tuple[Any, ...]) -> tuple[Any, ...]:
    bases: list[Any] = []
    for base in written:
        is_stand_in = not isinstance(base, type) and hasattr(base, "__mro_entries__")
        bases += base.__mro_entries__(written) if is_stand_in else [base]
    return tuple(bases)


def _most_derived(maker: Any, bases: tuple[Any, ...]) -> Any:
    """A conflict is left for the call of it to report."""
    for base in bases if isinstance(maker, type) else ():
        if issubclass(type(base), maker):
            maker = type(base)
    return maker


class Builder:
    """Its items are the variables of the class's body."""

    def __init__(
        self, module: str, qualified_name: str, is_postponed: bool, /, *bases: Any, **keywords: Any
    ) -> None:
        modules.names_of(module)
        self._module, self._qualified_name = module, qualified_name
        self._is_postponed = is_postponed
        self._name = qualified_name.rpartition(".")[2]
        self._written, self._bases = bases, _true_bases(bases)
        default = type(self._bases[0]) if self._bases else type
        self._maker = _most_derived(keywords.pop("metaclass", default), self._bases)
        self._keywords = keywords
        self._cell = _Cell()
        prepare = getattr(self._maker, "__prepare__", None)
        self._names = {} if prepare is None else prepare(self._name, self._bases, **keywords)
        self._names["__module__"] = module
        self._names["__qualname__"] = qualified_name

    def __getitem__(self, name: str) -> Any:
        try:
            return self._names[name]
        except KeyError:
            raise NameError(f"name '{name}' is not defined") from None

    def __setitem__(self, name: str, value: Any) -> None:
        is_implied = name in _IMPLIED and isinstance(value, _Function)
        self._names[name] = _IMPLIED[name](value) if is_implied else value

    def __delitem__(self, name: str) -> None:
        del self._names[name]

    def annotate(self, name: str, text: str, mentioned: tuple[Any, ...]) -> None:
        modules.learn(self._module, mentioned)
        if "__annotations__" not in self._names:
            self._names["__annotations__"] = {}
        value = modules.annotation(self._module, text, self._is_postponed, self._names)
        self._names["__annotations__"][name] = value

    def build(self, uses_super: bool) -> Any:
        if self._bases != self._written:
            self._names["__orig_bases__"] = self._written
        if uses_super:
            self._names["__classcell__"] = self._cell
        self._plain = self._maker(self._name, self._bases, self._names, **self._keywords)
        self._names = None
        return self._plain

    def finish(self, decorated: Any) -> Any:
        """A decorator that adds slots makes the class anew, and `super` must follow it."""
        is_anew = isinstance(decorated, type) and self._plain not in decorated.__mro__
        if is_anew and decorated.__name__ == self._name:
            self._cell.cell_contents = decorated
        modules.publish(self._module, self._qualified_name, decorated)
        return decorated

    def owner(self) -> Any:
        return self._cell.cell_contents

    def inherited(self, *args: Any) -> Any:
        if not args:
            raise RuntimeError("super(): no arguments")
        return super(self.owner(), *args) if len(args) == 1 else super(*args)
