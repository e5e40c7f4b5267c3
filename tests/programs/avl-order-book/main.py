"""A limit order book whose price levels live in a persistent AVL tree."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import Generic, Literal, Optional, Protocol, Self, TypeVar, assert_never


class Ordered(Protocol):
    def __lt__(self, other: Self, /) -> bool: ...


K = TypeVar("K", bound=Ordered)
V = TypeVar("V")


@dataclass(frozen=True)
class Tree(Generic[K, V]):
    key: K
    value: V
    left: Optional[Tree[K, V]] = None
    right: Optional[Tree[K, V]] = None
    height: int = 1

    def over(self, left: Optional[Tree[K, V]], right: Optional[Tree[K, V]]) -> Tree[K, V]:
        return Tree(self.key, self.value, left, right, 1 + max(height(left), height(right)))


def height(tree: Optional[Tree[K, V]]) -> int:
    return tree.height if tree else 0


def join(top: Tree[K, V], left: Optional[Tree[K, V]], right: Optional[Tree[K, V]]) -> Tree[K, V]:
    if left and left.height > height(right) + 1:
        if (mid := left.right) and mid.height > height(left.left):
            return mid.over(left.over(left.left, mid.left), top.over(mid.right, right))
        return left.over(left.left, top.over(mid, right))
    if right and right.height > height(left) + 1:
        if (mid := right.left) and mid.height > height(right.right):
            return mid.over(top.over(left, mid.left), right.over(mid.right, right.right))
        return right.over(top.over(left, mid), right.right)
    return top.over(left, right)


def insert(tree: Optional[Tree[K, V]], key: K, value: V) -> tuple[Tree[K, V], V]:
    """Like setdefault: the new tree, and the value that it holds for key."""
    if tree is None:
        return Tree(key, value), value
    if key < tree.key:
        child, value = insert(tree.left, key, value)
        return join(tree, child, tree.right), value
    if tree.key < key:
        child, value = insert(tree.right, key, value)
        return join(tree, tree.left, child), value
    return tree, tree.value


def least(tree: Tree[K, V]) -> Tree[K, V]:
    while tree.left is not None:
        tree = tree.left
    return tree


def drop_least(tree: Tree[K, V]) -> Optional[Tree[K, V]]:
    return join(tree, drop_least(tree.left), tree.right) if tree.left else tree.right


def items(tree: Optional[Tree[K, V]]) -> list[tuple[K, V]]:
    return [*items(tree.left), (tree.key, tree.value), *items(tree.right)] if tree else []


Side = Literal["buy", "sell"]


@dataclass(slots=True)
class Order:
    trader: str
    side: Side
    size: int
    limit: Optional[int] = None


def sign(side: Side) -> int:
    if side == "buy":
        return -1
    elif side == "sell":
        return +1
    else:
        assert_never(side)


class Book:
    def __init__(self) -> None:
        self.levels: dict[Side, Optional[Tree[int, deque[Order]]]] = {"buy": None, "sell": None}
        self.tape: list[tuple[int, int]] = []

    def submit(self, order: Order) -> None:
        other: Side = "sell" if order.side == "buy" else "buy"
        while order.size and (tree := self.levels[other]):
            level = least(tree)
            if order.limit is not None and level.key > sign(other) * order.limit:
                break
            resting, price = level.value[0], abs(level.key)
            size = min(order.size, resting.size)
            order.size -= size
            resting.size -= size
            self.tape.append((price, size))
            print(f"{order.trader} {order.side}s {size:3} @ {price / 100:.2f}, {resting.trader}")
            if not resting.size:
                level.value.popleft()
            if not level.value:
                self.levels[other] = drop_least(tree)
        if order.size and order.limit is None:
            print("unfilled:", order)
        elif order.size and order.limit:
            key = sign(order.side) * order.limit
            self.levels[order.side], queue = insert(self.levels[order.side], key, deque())
            queue.append(order)


def main() -> None:
    book, state = Book(), 12345
    for n in range(36):
        state = (state * 1103515245 + 12345) % 2**31
        side: Side = "buy" if state >> 16 & 1 else "sell"
        limit = 10_000 + 5 * ((state >> 8) % 13 - 6) + 10 * sign(side)
        book.submit(Order(f"T{n:02}", side, 10 + (state >> 20) % 90, limit if n % 9 else None))
    for side, tree in book.levels.items():
        depth = {abs(key): sum(o.size for o in queue) for key, queue in items(tree)}
        print(side, "height", height(tree), depth)
    volume = sum(size for _, size in book.tape)
    print("volume", volume, "vwap", sum(p * s for p, s in book.tape) / volume / 100)

    versions: list[Optional[Tree[str, float]]] = [None]
    for symbol in "ACME BOLT CRUX DYNE ECHO BOLT AAA".split():
        versions.append(insert(versions[-1], symbol, len(versions) / 4)[0])
    print([(v.key, v.height) for v in versions if v], versions[5] == versions[6])
    print(items(versions[-1]))
    print(versions[2])


if __name__ == "__main__":
    main()
