def sign(number: int) -> int:
    if number > 0:
        return 1
    elif number < 0:
        return -1


def find(names: list[str], wanted: str) -> int:
    for index, name in enumerate(names):
        if name == wanted:
            return index


def describe(value: int | str | None) -> str:
    match value:
        case int():
            return "number"
        case str():
            return "text"


def bare_return(number: int) -> int:
    return
