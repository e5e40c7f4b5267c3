import postpyc.mem
from dataclasses import InitVar


def narrow(value: InitVar) -> None:
    pass


def expressions(options: dict[str, str], numbers: list[int]) -> None:
    print("a", **numbers)
