from .shapes import area

count = 0


def bump(sizes: dict[str, int], names: list[str]) -> None:
    global count
    total = 0

    def add() -> None:
        nonlocal total

    del total
    del sizes["a"]
    del names[1:]
# postc: flags --standard
