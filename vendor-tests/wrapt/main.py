# postc: slow
# postc: keeps
"""Proxies. Nearly every slot, forwarded to Python objects and to the program's own."""

from dataclasses import dataclass
from typing import Any

import wrapt
from wrapt._wrappers import ObjectProxy


@dataclass
class Account:
    balance: int

    def deposit(self, amount: int) -> int:
        self.balance += amount
        return self.balance


def area(width: int, height: int = 2) -> int:
    return width * height


def traced(wrapped: Any, instance: Any, args: Any, kwargs: Any) -> Any:
    print("call", wrapped.__name__, instance, args, kwargs)
    return wrapped(args[0], height=kwargs.get("height", 10))


def main() -> None:
    number: Any = ObjectProxy(7)
    print(number + 1, 2 * number, -number, number // 2, divmod(number, 4), number < 8, round(number), f"{number}", hash(number))
    number += 1
    print(number, type(number).__name__, number.__wrapped__, isinstance(number, ObjectProxy), number.bit_length())
    items: Any = ObjectProxy(ObjectProxy("b a").split())
    items.append("c")
    items[0] = "z"
    print(items, len(items), "a" in items, items[1:], list(reversed(items)), items == ["z", "a", "c"])
    account = Account(5)
    proxy: Any = ObjectProxy(account)
    proxy.balance = 10
    print(proxy.deposit(5), account, proxy)
    print(wrapt.FunctionWrapper(area, traced)(3), wrapt.FunctionWrapper(area, traced)(3, height=4))
    print(wrapt.CallableObjectProxy(area)(4), wrapt.PartialCallableObjectProxy(area, 5)(height=3))
    try:
        proxy.absent
    except AttributeError as error:
        print(error)
    try:
        len(number)
    except TypeError as error:
        print(error)
