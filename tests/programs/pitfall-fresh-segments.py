"""The last few blocks that were allocated survive when the pool gives idle memory back."""


def main() -> None:
    kept: list[list[int]] = []
    for turn in range(1, 9):
        rows = [[turn] * 400 for _ in range(4000 + 7 * turn)]
        kept.extend([turn] * 1500 for _ in range(8))
        rows.clear()
        print([sum(row) for row in kept[-8:]], sum(map(sum, kept)))


main()
