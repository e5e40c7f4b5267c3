from dataclasses import dataclass
from enum import Enum
from typing import Final, NamedTuple

LIMIT: Final = 3
LIMIT = 4


@dataclass(frozen=True)
class Key:
    name: str

    @property
    def size(self) -> int:
        return len(self.name)


class Pair(NamedTuple):
    left: int


class Color(Enum):
    RED = 1


class Account:
    def __init__(self) -> None:
        self.number: Final = 1

    def close(self) -> None:
        pass


def assign(key: Key, pair: Pair, account: Account) -> None:
    key.name = "b"
    key.size = 2
    pair.left += 1
    Color.RED = 2
    account.number = 2
    account.close = account.close
    local: Final[int] = 1
    local = 2
