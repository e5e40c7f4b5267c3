from frozenlist import FrozenList


def step(index: int) -> None:
    items = FrozenList([index, "a"])
    items.freeze()
    try:
        items.append(hash(items))
    except RuntimeError:
        pass
