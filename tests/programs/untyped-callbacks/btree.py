from bisect import bisect_left, bisect_right
from typing import Generic, Iterator, Optional, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Leaf:
    def __init__(self):
        self.keys, self.values = [], []
        self.next = None

    def insert(self, key, value, order):
        i = bisect_left(self.keys, key)
        if self.keys[i:i + 1] == [key]:
            self.values[i] = value
            return
        self.keys.insert(i, key)
        self.values.insert(i, value)
        if len(self.keys) > order:
            right, mid = Leaf(), len(self.keys) // 2
            self.keys, right.keys = self.keys[:mid], self.keys[mid:]
            self.values, right.values = self.values[:mid], self.values[mid:]
            right.next, self.next = self.next, right
            return right.keys[0], right


class Branch:
    def __init__(self, keys, children):
        self.keys, self.children = keys, children

    def insert(self, key, value, order):
        i = bisect_right(self.keys, key)
        split = self.children[i].insert(key, value, order)
        if split:
            self.keys.insert(i, split[0])
            self.children.insert(i + 1, split[1])
        if len(self.keys) > order:
            mid = len(self.keys) // 2
            up, right = self.keys[mid], Branch(self.keys[mid + 1:], self.children[mid + 1:])
            del self.keys[mid:], self.children[mid + 1:]
            return up, right


class BPlusTree(Generic[K, V]):
    def __init__(self, order: int = 3) -> None:
        self.order = order
        self.root = Leaf()
        self.height = 1

    def __setitem__(self, key: K, value: V) -> None:
        if (split := self.root.insert(key, value, self.order)) is not None:
            self.root = Branch([split[0]], [self.root, split[1]])
            self.height += 1

    def scan(self, start: K) -> Iterator[tuple[K, V]]:
        node = self.root
        while isinstance(node, Branch):
            node = node.children[bisect_right(node.keys, start)]
        while node:
            yield from ((k, v) for k, v in zip(node.keys, node.values) if k >= start)
            node = node.next

    def get(self, key: K) -> Optional[V]:
        found, value = next(self.scan(key), (None, None))
        return value if found == key else None


squares: BPlusTree[int, int] = BPlusTree()
for n in range(40):
    squares[n * 17 % 41] = n * n
print(squares.height, squares.get(17), squares.get(99), list(squares.scan(37)))
index = BPlusTree[str, list[int]](order=4)
for position, word in enumerate("the quick brown fox jumps over the lazy dog and the cat".split()):
    index[word] = (index.get(word) or []) + [position]
print(dict(index.scan("l")))
