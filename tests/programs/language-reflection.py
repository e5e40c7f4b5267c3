"""Attributes by name, the methods that intercept them, and descriptors."""

import copy
import math
import operator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any


def attempt(call) -> None:
    try:
        print(call())
    except AttributeError as error:
        print(type(error).__name__, error)


class Node:
    pass


@dataclass
class Number(Node):
    value: int


@dataclass
class Add(Node):
    left: Node
    right: Node


class Blank(Node):
    pass


class Visitor:
    def visit(self, node: Node) -> str:
        method = "visit_" + type(node).__name__
        return getattr(self, method, self.generic)(node)

    def generic(self, node: Node) -> str:
        return "?"


class Printer(Visitor):
    def visit_Number(self, node: Number) -> str:
        return str(node.value)

    def visit_Add(self, node: Add) -> str:
        return f"({self.visit(node.left)} + {self.visit(node.right)})"


class Evaluator:
    def run(self, node):
        return getattr(self, f"on_{node.__class__.__name__.lower()}")(node)

    def on_number(self, node):
        return node.value

    def on_add(self, node):
        return self.run(node.left) + self.run(node.right)


tree = Add(Number(1), Add(Number(2), Number(3)))
print(Printer().visit(Add(tree, Blank())), Visitor().visit(tree), Evaluator().run(tree) * 2)
attempt(lambda: Evaluator().run(Blank()))
nodes: list[Node] = [tree, Number(4), Blank()]
print([getattr(node, "value", None) for node in nodes], [hasattr(node, "left") for node in nodes])


class Config:
    debug = False

    def __init__(self, **options):
        self.name = "app"
        self.retries = 3
        self.owner = None
        for key, value in options.items():
            setattr(self, key, value)

    @property
    def broken(self) -> int:
        raise AttributeError("inner")

    @cached_property
    def title(self) -> str:
        return self.name.title()

    def later(self) -> None:
        self.late = 1.5


config = Config(retries=5, colour="red", debug=True, owner="me")
print(config.retries + 1, config.colour.upper(), config.debug, Config().debug, Config.debug, config.owner)
print(hasattr(config, "late"), hasattr(config, "broken"), getattr(config, "broken", 7), hasattr(Config, "broken"))
config.later()
print(config.title, vars(config), Config().__dict__, getattr(config, "late", 0.0), len(vars(config)))
twin = copy.copy(config)
for name in ["colour", "late"]:
    delattr(config, name)
    attempt(lambda: getattr(config, name))
attempt(lambda: config.colour)
config.__dict__.update(size=2, name="new")
vars(config)["retries"] += 1
print(config.size, config.name, config.retries, list(vars(config)), twin.colour, vars(twin) == vars(config))
print([round(getattr(twin, name) * 2) for name in ("retries", "late")], "{name} {late}".format(**vars(twin)))


class Colour(Enum):
    RED = 1


def describe(value: object) -> str:
    return f"named {value.name}" if hasattr(value, "name") else "plain"


def size(value: int | str | list[int]) -> int:
    return len(value) if hasattr(value, "__len__") else value


print([describe(it) for it in (config, 3, Colour.RED, tree)], size(3), size("ab"), size([1]))
print([getattr("Ab", name)() for name in ("upper", "swapcase")], getattr(Colour, "red".upper()))
print([getattr(operator, name)(6, 3) for name in ("add", "truediv")], getattr(math, "tau"), hasattr(math, "pi"))
print(hasattr(size, "__call__"), hasattr(3, "__iter__"), hasattr({}, "items"), getattr(size, "__name__", "?"))
attempt(lambda: getattr(math, "NOPE".lower()))
attempt(lambda: getattr(Colour, "BLUE".lower()))


class Proxy:
    def __init__(self, target: list[int]) -> None:
        self._target = target

    def __getattr__(self, name: str) -> Any:
        print("looking for", name)
        return getattr(self._target, name)


class Bag:
    def __init__(self) -> None:
        object.__setattr__(self, "_items", {})

    def __getattr__(self, name):
        try:
            return self._items[name]
        except KeyError:
            raise AttributeError(f"no {name}") from None

    def __setattr__(self, name, value):
        self._items[name] = value

    def __delattr__(self, name):
        del self._items[name]


@dataclass
class Audited:
    level: int
    label: str = "x"

    def __setattr__(self, name: str, value: object) -> None:
        print("set", name, value)
        super().__setattr__(name, value)


proxy, bag, audited = Proxy([3, 1]), Bag(), Audited(1)
proxy.append(2)
proxy.sort(reverse=True)
print(proxy._target, proxy.index(1) + 1, hasattr(proxy, "nothing"))
bag.apples = 3
bag.apples += 1
setattr(bag, "pe" + "ars", 5)
del bag.apples
print(bag.pears, hasattr(bag, "apples"), getattr(bag, "plums", 0))
attempt(lambda: bag.apples)
audited.level += 1
print(audited)


class Positive:
    def __set_name__(self, owner, name):
        self.public, self.private = name, "_" + name

    def __get__(self, instance, owner=None):
        return self if instance is None else getattr(instance, self.private)

    def __set__(self, instance, value):
        if value <= 0:
            raise ValueError(f"{self.public} must be positive")
        setattr(instance, self.private, value)


class Typed[T]:
    def __init__(self, default: T) -> None:
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, instance: Any, owner: Any) -> T:
        return instance.__dict__.get(self.name, self.default)

    def __set__(self, instance: Any, value: T) -> None:
        instance.__dict__[self.name] = value

    def __delete__(self, instance: Any) -> None:
        del instance.__dict__[self.name]


class lazy:
    def __init__(self, function):
        self.function = function

    def __get__(self, instance, owner):
        value = self.function(instance)
        setattr(instance, self.function.__name__, value)
        return value


class Order:
    price = Positive()
    count = Positive()
    note = Typed("none")

    def __init__(self, price: float, count: int) -> None:
        self.price = price
        self.count = count

    @lazy
    def total(self) -> float:
        print("computing")
        return self.price * self.count


order = Order(2.5, 4)
order.note = order.note.upper()
print(order.total, order.total + 1, order.note, Order.price.public, vars(order))
del order.note
try:
    order.count -= 4
except ValueError as error:
    print(error, order.note, order.count)


class Dotted(dict[str, int]):
    def __getattr__(self, name: str) -> int:
        return self[name]

    def __setattr__(self, name: str, value: int) -> None:
        self[name] = value


dotted = Dotted(x=1)
dotted.y = 2
print(dotted.x + dotted.y, dotted, isinstance(vars(order), dict))
