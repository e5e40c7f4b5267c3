"""A field's first zero is stored only if something reads it."""


class Pair:
    def __init__(self) -> None:
        self.left = 0
        self.right = 0


def subject(n: int) -> Pair:
    pair = Pair()
    pair.left = n
    pair.right ^= n
    return pair


for n in range(3):
    print(subject(n).left)
