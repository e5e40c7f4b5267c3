"""The loop passes a field in place of the object, which is made once, to be returned."""


class Bits:
    def __init__(self, value: int) -> None:
        self.value = value


def subject(n: int) -> Bits:
    bits = Bits(1)
    while n > 0:
        bits = Bits(bits.value ^ n)
        n >>= 1
    return bits


for n in range(3):
    print(subject(n).value)
