"""`Any` as programs use it in passing."""

from typing import Any, Dict, Iterator, List, Optional, Tuple
import copy
import heapq
import struct
from dataclasses import asdict, dataclass


@dataclass
class Link:
    data: Any


class Stack:
    def __init__(self) -> None:
        self.items: List[Any] = []

    def push(self, item: Any) -> None:
        self.items.append(item)

    def pop(self) -> Any:
        return self.items.pop()

    def __len__(self) -> int:
        return len(self.items)


class Cache:
    def __init__(self):
        self.store: Dict[Any, Any] = {}

    def get(self, key: Any, default: Optional[Any] = None) -> Optional[Any]:
        return self.store.get(key, default)

    def put(self, key: Any, value: Any) -> None:
        self.store[key] = value


def flatten(items: List[Any]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, (list, tuple)):
            yield from flatten(list(item))
        else:
            yield item


def bubble(items: list[Any]) -> list[Any]:
    for i in range(len(items)):
        for j in range(len(items) - 1 - i):
            if items[j] > items[j + 1]:
                items[j], items[j + 1] = items[j + 1], items[j]
    return items


def describe(name: str, **kwargs: Any) -> Dict[str, Any]:
    return {"name": name, **kwargs}


def evaluate(expr: Any, env: Dict[str, Any]) -> Any:
    if isinstance(expr, str):
        return env[expr]
    if not isinstance(expr, list):
        return expr
    op, *args = expr
    if op == "if":
        return evaluate(args[1] if evaluate(args[0], env) else args[2], env)
    if op == "lambda":
        return lambda *values: evaluate(args[1], {**env, **dict(zip(args[0], values))})
    return evaluate(op, env)(*[evaluate(arg, env) for arg in args])


def swap(pair: Tuple[Any, Any]) -> Tuple[Any, Any]:
    return pair[1], pair[0]


s = Stack()
s.push(1); s.push("a"); s.push([2.5])
print(s.pop(), s.pop() * 2, len(s))
c = Cache()
c.put((1, 2), "x"); c.put(1.0, [1])
print(c.get((1, 2)), c.get(1), c.get("n", 0), c.get(None))
print(list(flatten([1, [2, (3, "a")], [[4.5]]])))
nums = [3, 1, 2]
words: list[str] = ["b", "a"]
print(bubble(nums), bubble(words), words)
print(describe("a", age=3, tags=["x"]))
env: Dict[str, Any] = {"+": lambda a, b: a + b, "<": lambda a, b: a < b}
print(evaluate([["lambda", ["x"], ["if", ["<", "x", 3], ["+", "x", 1.5], 0]], 2], env))
print(swap((1, "a")))
heap: list[tuple[int, Any]] = []
heapq.heappush(heap, (2, "b")); heapq.heappush(heap, (1, None))
print(heapq.heappop(heap))
doc: Any = {"a": [1, {"b": 2}]}
dup = copy.deepcopy(doc)
dup["a"][1]["b"] = 3
print(doc, dup, copy.copy(doc) == doc)
seen = [1]
seen.append(doc["a"])
print(seen)
loose: Any = [1, 2.5]
declared: list[float] = [0.5]
both: dict[str, Any] = {"loose": loose, "declared": declared}
for name in both:
    ratios: list[float] = both[name]
    ratios.append(1.5)
print(both, asdict(Link([1, {"a": Link(2)}])), struct.pack("<d", loose[1]))
views: list[Any] = [doc.keys(), dup.items(), doc.items(), {"a", "b"}]
print([(a == b, a != b, a < b, a >= b) for a in views[::3] for b in views[:1] + views[3:]], views[1] == views[2])
