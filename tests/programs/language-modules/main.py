"""Modules run once, in import order; packages, aliases and imports inside functions."""
# ruff: noqa: E402, F403, F405, F811

print("main starts", __name__)

import shop.parts.bolt
import state
import loose.extra as extra
from shop import TAX, price
from shop.parts import bolt as alias
from shop.parts.bolt import *
from state import LEVEL, LOG


class Item:
    pass


def later() -> None:
    print("before")
    import lazy

    print(lazy.VALUE)


def broken() -> None:
    try:
        import failing

        print(failing.VALUE)
    except ValueError as error:
        print("import failed:", error)


LIMIT = 1


def limit() -> int:
    return LIMIT


print(limit())
LIMIT = 2
print(limit())
for LIMIT in range(5):
    pass
print(limit(), TAX, price(2), alias.SIZE, shop.parts.bolt.SIZE, SIZE, extra.NAME, alias.__name__)
later()
later()
broken()
broken()
print(LEVEL, state.level())
things: list[object] = [Item(), state.Item()]
print(LOG, [isinstance(t, Item) for t in things], Item, state.Item)
print(__doc__)
