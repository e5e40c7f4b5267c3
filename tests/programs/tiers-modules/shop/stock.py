from dataclasses import dataclass

print("stock starts")
sold = 0


class SoldOut(Exception):
    pass


@dataclass
class Item:
    name: str
    count: int = 1


def sell(item: Item, count: int = 1) -> int:
    global sold
    if count > item.count:
        raise SoldOut(item.name)
    item.count -= count
    sold += count
    return item.count
