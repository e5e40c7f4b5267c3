from collections.abc import Callable
# postc: flags --standard
LIMIT = 3


def not_types(a: 3, b: LIMIT, c: [int], d: len, e: "list[") -> None:
    pass


def arity(a: dict[str], b: list[int, str], c: int[str], d: Callable[int]) -> None:
    pass


def bare(values: list, table: dict) -> tuple:
    return (values, table)
