"""Make and drop batches of ever longer strings, and keep a few of each."""


def batch(width: int) -> list[str]:
    rows = [str(at).ljust(width) for at in range(30_000_000 // (width + 64))]
    return rows[::500]


def main() -> None:
    kept: list[str] = []
    width = 32
    while width < 30_000:
        kept += batch(width)
        width += width // 4
    print(len(kept))


if __name__ == "__main__":
    main()
