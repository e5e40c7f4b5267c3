from dataclasses import dataclass
from enum import Enum
# postc: flags --standard

@dataclass
class Account:
    balance: int

    def deposit(self, amount: int) -> None:
        self.balance += amount


class Savings(Account):
    def deposit(self, amount: int) -> None:
        super().depost(amount)


class Color(Enum):
    GREEN = 1


def misspelt(account: Account, names: list[str]) -> None:
    print(account.balanse)
    account.deposite(1)
    account.owner = "Ada"
    names.push("a")
    print("a".startwith("a"), Color.GREN)


def not_narrowed(account: Account | None, key: int | str, thing: object) -> None:
    print(account.balance)
    print(key.upper())
    print(thing.balance)
