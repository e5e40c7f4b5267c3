"""Functions, fields and containers whose types come from their uses."""

import heapq
import math
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, reduce
from typing import Optional

MEMO = {}
LOG = []


def attempt(action, *args):
    try:
        print(action(*args))
    except (TypeError, AttributeError) as error:
        print(type(error).__name__, error)


# Parameters and results.
def twice(x):
    return x + x


def clamp(x, low=0, high=None):
    if high is not None and x > high:
        x = high
    return low if x < low else x


def is_even(n):
    return True if n == 0 else is_odd(n - 1)


def is_odd(n):
    return False if n == 0 else is_even(n - 1)


def quicksort(items):
    if not items:
        return []
    first, *rest = items
    return (
        quicksort([x for x in rest if x < first])
        + [first]
        + quicksort([x for x in rest if x >= first])
    )


def ways(n):
    if n < 2:
        return 1
    if n not in MEMO:
        MEMO[n] = ways(n - 1) + ways(n - 2)
    return MEMO[n]


@lru_cache(maxsize=None)
def paths(rows, columns):
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)


def describe(value):
    if isinstance(value, str):
        return value.upper()
    if isinstance(value, list):
        return [describe(item) for item in value]
    return value * 2


def bare(values: list, table: dict, key: Callable, extra: Optional[set] = None) -> tuple:
    table["most"] = max(values, key=key)
    return len(values), sorted(extra or [])


print(twice(2), twice(1.5), twice("ab"), twice([1]), twice((1, "a")))
print(clamp(5), clamp(-1.5), clamp(9.5, high=3), clamp("m", "a", "k"))
print(
    is_even(10), is_odd(7), quicksort([3, 1, 2]), quicksort(list("hello")), ways(40), paths(12, 12)
)
print(describe("a"), describe(["b", "c"]), describe([[1], [2, 3]]))
found = {}
print(bare(["a", "ccc"], found, len), bare(["b"], found, str.upper, {3}), found)


# Containers that are filled somewhere else than where they are made.
def collect(n, out):
    if n:
        out.append(n)
        collect(n - 1, out)
    return out


def subsets(items, chosen=None, results=None):
    if chosen is None:
        chosen, results = [], []
    results.append(chosen[:])
    for at, item in enumerate(items):
        chosen.append(item)
        subsets(items[at + 1 :], chosen, results)
        chosen.pop()
    return results


def remember(item, seen=[]):  # noqa: B006
    seen.append(item)
    return len(seen)


def grid(size):
    return [[None] * size for _ in range(size)]


def graph(edges):
    links = defaultdict(list)
    for start, end, cost in edges:
        links[start].append((end, cost))
    return links


def distances(links, source):
    best, heap = {}, []
    heapq.heappush(heap, (0, source))
    while heap:
        cost, node = heapq.heappop(heap)
        if node not in best:
            best[node] = cost
            for other, step in links[node]:
                heapq.heappush(heap, (cost + step, other))
    return best


def note(*parts):
    LOG.append(" ".join(str(part) for part in parts))


board = grid(2)
board[0][1] = "x"
buckets = [[] for _ in range(2)]
for bucket in buckets:
    bucket.append(len(buckets))
mixed = [1]
mixed.append("two")
note("a", 1)
print(collect(3, []), subsets([1, 2, 3]), remember("a"), remember("b"), board, buckets, mixed, LOG)
print(distances(graph([("a", "b", 1), ("b", "c", 2.5), ("a", "c", 4)]), "a"))


# Fields.
class Node:
    def __init__(self, key):
        self.key = key
        self.left = self.right = None

    def insert(self, key):
        if key < self.key:
            self.left = self.left.insert(key) if self.left else Node(key)
        else:
            self.right = self.right.insert(key) if self.right else Node(key)
        return self

    def walk(self):
        if self.left:
            yield from self.left.walk()
        yield self.key
        if self.right:
            yield from self.right.walk()

    def unused(self, other):
        self.never = other.anything

    def tagged(self):
        return self.tag


class Account:
    def __init__(self, owner, balance=0):
        self.owner = owner
        self.balance = balance
        self.history = deque()
        self.is_open = 1

    def add(self, amount):
        self.balance += amount
        self.history.append((self.owner, amount))

    def reset(self):
        self.balance = 0
        self.is_open = False

    @cached_property
    def initials(self):
        return [word[0] for word in self.owner.split()]

    def __eq__(self, other):
        return self.owner == other.owner

    def __lt__(self, other):
        return self.balance < other.balance

    def __repr__(self):
        return f"Account({self.owner!r}, {self.balance})"


@dataclass
class Order:
    items: list
    notes: dict = field(default_factory=dict)


root = Node(5)
for key in (3, 8, 1, 4):
    root.insert(key)
root.left.tag = "left"
print(list(root.walk()), root.left.left.key, root.left.tagged())
attempt(Node.tagged, root)
ada, bob = Account("Ada L"), Account("Bob", 2.5)
ada.add(3)
bob.add(0.5)
print(sorted([bob, ada]), ada == bob, ada.initials, ada.initials, bob.history, bob.is_open)
bob.reset()
order = Order(["tea"])
order.notes["milk"] = 2
print(bob, bob.is_open, order)


# Overrides with results of their own, and attributes that a base lacks.
class Shape:
    def area(self):
        raise NotImplementedError

    @property
    def label(self):
        return None

    def report(self, out):
        out.append(f"{self.label} {self.area()} {self.corners()}")


class Square(Shape):
    def __init__(self, side):
        self.side = side

    def area(self):
        return self.side**2

    def corners(self):
        return 4

    @property
    def label(self):
        return "square"


class Circle(Shape):
    def __init__(self, radius):
        self.radius = radius

    def area(self):
        return round(math.pi * self.radius**2, 2)

    def corners(self):
        return "none"


lines = []
for shape in [Square(2), Circle(1.5)]:
    shape.report(lines)
    attempt(lambda it: it.side, shape)
print(lines)


# A None where CPython would raise.
def length(node: Node | None) -> int:
    return node.key


def total(count: int | None, words: list[str] | None) -> int:
    return count + len(words[0])


def size(items):
    return len(items)


def each(items):
    return [item for item in items]


def pair(items):
    first, second = items
    return first in items, -second


for node in (root, None):
    attempt(length, node)
for count, words in ((1, ["a"]), (None, ["a"]), (1, None)):
    attempt(total, count, words)
    for action in (size, each):
        attempt(action, words)
attempt(pair, None)
attempt(pair, [1, 2])
attempt(lambda limit: limit < 3, {"a": 1}.get("b"))
attempt(lambda call: call(), None)


# An int stays one among floats.
def averages(rows):
    means, by_size = [0.5] * 2, {}
    means[0] = 0
    for row in rows:
        means.append(sum(row) / len(row) if row else 0)
        by_size[len(row)] = 1.5
    by_size[9] = 1
    flags = [0, 0]
    flags[1] = len(rows) > 1
    return means, by_size, flags, [1.5, 2], min(1, 2.5), max(0, -0.5), (2.5, 1)[len(rows) - 1]


print(averages([[1, 2], []]))


# Types that would grow without end.
def wrapped(times):
    value = 0
    for _ in range(times):
        value = [value]
    return value


def chain(steps):
    if len(steps) == 1:
        return steps[0]
    first, rest = steps[0], chain(steps[1:])
    return lambda x: rest(first(x))


def leaves(node, path=()):
    if isinstance(node, list):
        return [leaf for at, child in enumerate(node) for leaf in leaves(child, (*path, at))]
    return [(path, node)]


names, sizes = zip(*[("a", 1), ("bc", 2.5)])
print(wrapped(3), chain([abs, twice, twice])(-2), leaves([wrapped(2), 1]), names[1].upper(), sum(sizes))


def traced(function):
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)

    return wrapper


@traced
def record(log, entry):
    log.append(entry)


first_log, second_log = [], []
record(first_log, 1)
record(log=second_log, entry="a")
print(first_log, second_log)
print(reduce(lambda value, stage: stage(value), (str.split, len, float), "a b"), reduce(lambda total, x: total * x, [0.5, 3], 1))
