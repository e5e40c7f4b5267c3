class Item:
    def __init__(self, name, price, qty=1, **extra):
        self.name = name
        self.price = price
        self.qty = qty
        self.extra = extra

    def to_dict(self):
        return {"name": self.name, "price": self.price, "qty": self.qty}

    @staticmethod
    def from_dict(d):
        return Item(d["name"], d["price"], d.get("qty", 1))


class Cart:
    def __init__(self, items=None):
        self.items = items or []
        self.discount = None

    def add(self, item):
        for it in self.items:
            if it.name == item.name:
                it.qty += item.qty
                return
        self.items.append(item)

    def total(self):
        t = 0
        for it in self.items:
            t += it.price * it.qty
        if self.discount:
            t = self.discount(t)
        return round(t, 2)

    def __enter__(self):
        return self

    def __exit__(self, exc_type, exc, tb):
        self.items.clear()
        return False


def percent(p):
    def apply(t):
        return t * (100 - p) / 100

    return apply


with Cart() as cart:
    cart.add(Item("pen", 1.5, 2, colour="red"))
    cart.add(Item.from_dict({"name": "ink", "price": 4}))
    cart.add(Item.from_dict(Item("pen", 1.5).to_dict()))
    print(cart.total())
    cart.discount = percent(10)
    print(cart.total(), [i.to_dict() for i in cart.items], cart.items[0].extra)
    for i in cart.items:
        print("{:<6}{:>6.2f}".format(i.name, i.price), i.name.title(), "*" * i.qty)
print(cart.items)
