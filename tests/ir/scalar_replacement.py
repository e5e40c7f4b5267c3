"""An object that does not escape is never made."""


class Pair:
    def __init__(self, left: int, right: int) -> None:
        self.left = left
        self.right = right


def subject(n: int) -> int:
    pair = Pair(n, 7)
    pair.left ^= 1
    return pair.left & pair.right


for n in range(3):
    print(subject(n))
