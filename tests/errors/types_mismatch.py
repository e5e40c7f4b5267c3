from collections.abc import Callable
from typing import Literal, Protocol


class Closer(Protocol):
    def close(self) -> None: ...


def scale(values: list[float], mode: Literal["up", "down"] = "up") -> None:
    pass


def length(text: str) -> int:
    return len(text)


def wrong_result(count: int) -> str:
    return count


def maybe_none(table: dict[str, int]) -> int:
    return table.get("key")


def assignments(ratio: float) -> None:
    count: int = "three"
    whole: int = ratio
    names: list[str] = ["a", 2]
    pair: tuple[int, int] = (1, 2, 3)
    action: Callable[[int], int] = length
    closer: Closer = "text"


def arguments(counts: list[int]) -> None:
    length(3)
    scale(counts)
    scale([1.0], "sideways")
    counts.append("four")


def raising() -> None:
    raise "text"
