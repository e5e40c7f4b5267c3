"""Make and drop small trees whose nodes refer to their parents."""

from __future__ import annotations


class Node:
    def __init__(self, weight: int, parent: Node | None) -> None:
        self.weight = weight
        self.parent = parent
        self.children: list[Node] = []
        if parent is not None:
            parent.children.append(self)


def grow(parent: Node, depth: int) -> Node:
    """Returns the last leaf."""
    last = parent
    for at in range(3 if depth else 0):
        last = grow(Node(parent.weight + at, parent), depth - 1)
    return last


def main() -> None:
    total = 0
    for turn in range(300_000):
        node: Node | None = grow(Node(turn, None), 2)
        while node is not None:
            total += node.weight
            node = node.parent
    print(total)


if __name__ == "__main__":
    main()
