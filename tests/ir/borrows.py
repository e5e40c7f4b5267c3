"""A loaded reference has a count of its own only if its field is overwritten while it is needed."""


class Leaf:
    def __init__(self, value: int) -> None:
        self.value = value


class Holder:
    def __init__(self, leaf: Leaf) -> None:
        self.leaf = leaf


def subject_borrows(holder: Holder) -> int:
    return holder.leaf.value


def subject_owns(holder: Holder, other: Leaf) -> int:
    leaf = holder.leaf
    holder.leaf = other
    return leaf.value


print(subject_borrows(Holder(Leaf(1))), subject_owns(Holder(Leaf(2)), Leaf(3)))
