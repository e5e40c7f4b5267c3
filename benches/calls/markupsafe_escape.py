"""Small calls: escaping a short str, half of which have nothing to escape."""

from markupsafe._speedups import _escape_inner


def main() -> None:
    texts = [f"<b>item {n}</b>" if n % 2 else f"plain item {n}" for n in range(1000)]
    total = 0
    for _ in range(10_000):
        for text in texts:
            total += len(_escape_inner(text))
    print(total)


if __name__ == "__main__":
    main()
