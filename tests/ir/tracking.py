"""A node whose link is set later comes from the collector; one that is only built does not."""


class Ring:
    def __init__(self) -> None:
        self.next: Ring | None = None


class Tree:
    def __init__(self, below: "Tree | None") -> None:
        self.below = below


def subject(ring: Ring, tree: Tree | None) -> Tree:
    ring.next = Ring()
    return Tree(tree)


print(subject(Ring(), Tree(None)).below is None)
