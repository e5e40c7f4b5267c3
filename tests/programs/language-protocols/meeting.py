"""Containers that meet others, and values that an annotation leaves out."""

# ruff: noqa: E402
def merge(a, b):
    out = dict(a)
    for k, v in b.items():
        if isinstance(v, dict) and isinstance(out.get(k), dict): out[k] = merge(out[k], v)
        else: out[k] = v
    return out
print(merge({"a": {"x": 1}, "b": 2}, {"a": {"y": "s"}, "c": [1]}))
def merge2(b):
    out = {"a": {"x": 1}}
    for k, v in b.items():
        out[k] = v
    return out
print(merge2({"a": {"y": "s"}, "c": [1]}))
def merge4(a, b):
    out = {**a}
    out.update(b)
    return out, {**a, **b}, a | b
print(merge4({"a": {"x": 1}, "b": 2}, {"a": {"y": "s"}, "c": [1]}))
def cat5(a, b):
    out = list(a)
    out.extend(b)
    return out, a + b, [*a, *b], [x for x in a] + [x for x in b]
print(cat5([[1], [2]], [["a"], []]))
def cat7(d, e):
    out = []
    for x in d.values(): out.append(x)
    out.extend(x for x in e.values())
    out.append(e.get("k"))
    return out
print(cat7({1: [1]}, {"k": ["a"]}))
people = [{"name": "a", "age": 3, "tags": ["x"]}, {"name": "b", "age": 5, "tags": []}]
def greet(name: str, age: int) -> str: return name * age
print([greet(p["name"], p["age"]) for p in people], sum(p["age"] for p in people), max(p["age"] for p in people))
print(", ".join(p["name"] for p in people), sorted(people, key=lambda p: -p["age"]))
people[1]["tags"].append("y"); people[0]["age"] += 1
print(sorted(t for p in people for t in p["tags"]), list(range(people[0]["age"])), "abc"[people[0]["age"] % 3])
from typing import Generic, TypeVar
T = TypeVar("T")
class Stack(Generic[T]):
    def __init__(self) -> None: self.items: list[T] = []
    def push(self, x: T) -> None: self.items.append(x)
s = Stack(); s.push(1); s.items.append(2)
t = Stack(); t.items.append("a")
print(s.items, t.items)
class N:
    def __init__(self, v: int, nxt: "N" = None): self.v = v; self.nxt: N = nxt
print(N(1, N(2)).nxt.v)
def main():
    log = []
    prefix = ">"
    class Ctx:
        def __enter__(self): log.append(prefix + "in")
        def __exit__(self, *a): log.append("out")
    with Ctx(): pass
    print(log)
main()
import functools
class Count:
    def __init__(self, f): functools.update_wrapper(self, f); self.f = f; self.n = 0
    def __call__(self, *a, **k): self.n += 1; return self.f(*a, **k)
@Count
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
print(fib(5), fib.n, fib.__name__)
from typing import Self
class S:
    async def __aenter__(self) -> Self: return self
    async def __aexit__(self, *a): pass
async def m():
    async with S() as s: print(type(s).__name__)
try: m().send(None)
except StopIteration: pass
def walk(tree, *path):
    for name, child in tree.items():
        yield from walk(child, *path, name) if isinstance(child, dict) else [("/".join(path), name, child)]
print(list(walk({"a": {"b": {"c": 1}}, "d": 2})))
def find(words: list[str], letter: str = None) -> str:
    for word in words:
        if letter is None or letter in word: return word
    return None
print(find(["a"]), find(["a"], "b"))
def scaled(a, b, by=2): return len(a + b) * by + 1
print(scaled(*"a b".split()))
for pair in [(1, "a"), (2,)]:
    try: first, second = pair
    except ValueError as error: print(error)
class Plain: pass
class Documented(Plain): "Text."
print([item.__doc__ for item in (Plain(), Documented())])
