"""An owned reference is handed on, or released at its last use or on the way to an error."""


class Leaf:
    def __init__(self, value: int) -> None:
        self.value = value


def subject_make(n: int) -> Leaf:
    return Leaf(n + 1)


def subject(n: int, lent: Leaf) -> Leaf:
    first = subject_make(n)
    second = subject_make(n)
    return first if second.value > 3 else lent


print(subject(5, Leaf(0)).value)
