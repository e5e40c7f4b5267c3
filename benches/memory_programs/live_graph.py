"""Build one large search tree with links to parents, in which no collection finds garbage."""

from __future__ import annotations


class Node:
    def __init__(self, key: int, parent: Node | None) -> None:
        self.key = key
        self.parent = parent
        self.left: Node | None = None
        self.right: Node | None = None


def insert(node: Node, key: int) -> int:
    """Returns the depth."""
    depth = 0
    while (below := node.left if key < node.key else node.right) is not None:
        node = below
        depth += 1
    if key < node.key:
        node.left = Node(key, node)
    else:
        node.right = Node(key, node)
    return depth


def main() -> None:
    root = Node(1 << 30, None)
    print(sum(insert(root, at * 1327217885 % 2147483647) for at in range(1_000_000)))


if __name__ == "__main__":
    main()
