class Basket:
    def __init__(self) -> None:
        self.items = []
# postc: flags --standard

def nests_without_end() -> None:
    value = 0
    for _ in range(3):
        value = [value]
    print(value)


def first(basket: Basket) -> None:
    print(basket.items[0].name)
