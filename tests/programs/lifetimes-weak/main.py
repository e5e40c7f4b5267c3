"""The `weakref` module."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Key:
    name: str


class Value:
    def __init__(self, name: str) -> None:
        self.name = name
        self.parent: weakref.ref[Value] | None = None
        self.children: list[Value] = []


class Loud(Value):
    def __del__(self) -> None:
        print("del", self.name)


def callback(name: str) -> Callable[[weakref.ref[Value]], None]:
    def call(reference: weakref.ref[Value]) -> None:
        print("callback", name, reference())

    return call


def references() -> None:
    value: Value | None = Loud("one")
    assert value is not None
    plain = weakref.ref(value)
    first = weakref.ref(value, callback("first"))
    second = weakref.ref(value, callback("second"))
    weakref.ref(value, callback("dropped"))
    print(plain() is value, plain is weakref.ref(value), plain is first, plain == first)
    print(weakref.getweakrefcount(value), hash(plain) == hash(value), type(first).__name__)
    value = None
    print(plain(), plain == first, plain == plain, repr(second).endswith("dead>"))
    try:
        hash(second)
    except TypeError as error:
        print(error)
    print(weakref.ref(Value("temporary"))())


def scope() -> None:
    parent = Value("parent")
    child = Value("child")
    parent.children.append(child)
    child.parent = weakref.ref(parent)
    found = child.parent()
    print(found and found.name)


def kinds() -> None:
    things: list[object] = [{1}, deque([1]), Key("k"), scope, Key, [1], {1: 2}, 1, "a", (1,), None]
    for thing in things:
        try:
            print(weakref.ref(thing)() is thing)
        except TypeError as error:
            print(error)


def values() -> None:
    cache: weakref.WeakValueDictionary[str, Value] = weakref.WeakValueDictionary()
    held = [Value(name) for name in "abcd"]
    for name in range(4):
        cache[held[name].name] = held[name]
    cache["lost"] = Value("lost")
    print(len(cache), list(cache), "lost" in cache, cache.get("lost"), cache["a"].name)
    for key in cache:
        held[2:] = []
        print(key)
    cache["a"] = held[1]
    held.pop(0)
    print([(key, value.name) for key, value in cache.items()])
    print(cache.setdefault("c", held[0]).name, cache.pop("a").name, cache.pop("z", None))
    print(list(cache.copy().keys()), cache.popitem()[0])
    held.clear()
    try:
        cache["b"]
    except KeyError as error:
        print(len(cache), bool(cache), error)


def keys() -> None:
    notes: weakref.WeakKeyDictionary[Key, Value] = weakref.WeakKeyDictionary()
    first, second = Key("first"), Key("second")
    notes[first] = Loud("for first")
    notes[second] = Loud("for second")
    print(Key("first") in notes, notes[Key("second")].name, len(notes))
    first = Key("other")
    print(list(notes), [value.name for value in notes.values()])
    members: weakref.WeakSet[Key] = weakref.WeakSet([first, second])
    members.add(Key("gone"))
    members.discard(first)
    print(len(members), list(members), second in members)


def say(text: str, end: str = ".") -> int:
    print("finalize", text + end)
    return len(text)


LASTING = Value("lasting")


def finalizers() -> None:
    value = Loud("finalized")
    first = weakref.finalize(value, say, "first")
    weakref.finalize(value, say, "second", end="!")
    early = weakref.finalize(value, say, "early")
    print(early(), early(), early.alive, first.alive)
    print(weakref.finalize(value, say, "detached").detach() is None)
    weakref.finalize(LASTING, say, "at exit, last")
    weakref.finalize(LASTING, say, "at exit, first")
    weakref.finalize(LASTING, say, "never").atexit = False


for test in (references, scope, kinds, values, keys, finalizers):
    print(test.__name__)
    test()
print("the end")
