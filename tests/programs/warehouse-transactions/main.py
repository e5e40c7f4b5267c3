"""An in-memory table with nested transactions, used for stock reservations."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from types import TracebackType
from typing import Generic, Optional, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class StockError(Exception):
    """Anything that should cancel an order but not the day."""


class OutOfStock(StockError):
    def __init__(self, sku: str, short: int) -> None:
        super().__init__(f"{sku} is short by {short}")
        self.short = short


class UnknownItem(StockError):
    pass


class Transaction:
    def __init__(self, undo: list[Callable[[], None]], name: str, optional: bool) -> None:
        self._undo = undo
        self.name = name
        self.optional = optional
        self.outcome = "open"

    def __enter__(self) -> "Transaction":
        self._mark = len(self._undo)
        return self

    def __exit__(
        self,
        kind: Optional[type[BaseException]],
        error: Optional[BaseException],
        trace: Optional[TracebackType],
    ) -> bool:
        if kind is None:
            self.outcome = "committed"
            return False
        steps = len(self._undo) - self._mark
        for _ in range(steps):
            self._undo.pop()()
        self.outcome = "rolled back"
        print(f"  undo {self.name}: {steps} step{'s' * (steps != 1)} after {kind.__name__}")
        return self.optional and isinstance(error, StockError)


class Table(Generic[K, V]):
    def __init__(self, undo: list[Callable[[], None]]) -> None:
        self._rows: dict[K, V] = {}
        self._undo = undo

    def __getitem__(self, key: K) -> V:
        return self._rows[key]

    def __setitem__(self, key: K, value: V) -> None:
        previous = self._rows.get(key)

        def restore() -> None:
            if previous is None:
                self._rows.pop(key)
            else:
                self._rows[key] = previous

        self._undo.append(restore)
        self._rows[key] = value

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[tuple[K, V]]:
        return iter(self._rows.items())


@dataclass(frozen=True)
class Item:
    price: float
    on_hand: int
    tags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.price < 0:
            raise ValueError("negative price", self.price)


class Warehouse:
    def __init__(self) -> None:
        self._undo: list[Callable[[], None]] = []
        self.items = Table[str, Item](self._undo)
        self.picks: Table[tuple[int, str], int] = Table(self._undo)

    def atomic(self, name: str, *, optional: bool = False) -> Transaction:
        return Transaction(self._undo, name, optional)

    def reserve(self, order: int, sku: str, count: int) -> float:
        try:
            item = self.items[sku]
        except KeyError as missing:
            raise UnknownItem(sku) from missing
        self.picks[order, sku] = count
        if count > item.on_hand:
            raise OutOfStock(sku, count - item.on_hand)
        self.items[sku] = replace(item, on_hand=item.on_hand - count)
        return item.price * count

    def place(self, order: int, lines: dict[str, int]) -> Optional[float]:
        print("order", order, lines)
        total = 0.0
        try:
            with self.atomic(f"order {order}"):
                for sku, count in lines.items():
                    total += self.reserve(order, sku, count)
                with self.atomic("gift", optional=True) as gift:
                    self.reserve(order, "sticker", 2)
                print("  gift", gift.outcome)
        except OutOfStock as error:
            print("  refused:", error, f"({error.short:+d})")
            return None
        except StockError as error:
            print(f"  refused: {error!r} from {error.__cause__!r}")
            return None
        else:
            return total
        finally:
            self._undo.clear()


def main() -> None:
    shop = Warehouse()
    shop.items["bolt"] = Item(0.1, 100, ("metal", "small"))
    shop.items["panel"] = Item(24.99, 4, ("bulky",))
    shop.items["sticker"] = Item(0.0, 3)
    orders = [{"bolt": 3}, {"bolt": 10, "panel": 5}, {"panel": 3}, {"bolt": 1, "gear": 1}, {}]
    print("totals", [shop.place(n, lines) for n, lines in enumerate(orders, 100)])
    try:
        with shop.atomic("sale"), shop.atomic("markdown", optional=True):
            for sku, item in list(shop.items)[1:]:
                shop.items[sku] = replace(item, price=item.price - 0.5)
    except ValueError as error:
        print("sale failed:", error)
    for sku, item in shop.items:
        print(f"{sku:8}", item)
    print(len(shop.picks), dict(shop.picks))


if __name__ == "__main__":
    main()
