"""A node whose link is set once it is shared comes from the collector; a tree does not."""


class Ring:
    def __init__(self) -> None:
        self.next: Ring | None = None


class Tree:
    def __init__(self, below: "Tree | None") -> None:
        self.below = below


def subject(ring: Ring, tree: Tree | None) -> Tree:
    ring.next = Ring()
    ring.next.next = ring
    return Tree(tree)


print(subject(Ring(), Tree(None)).below is None)
