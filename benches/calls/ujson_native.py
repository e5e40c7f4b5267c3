"""Small records that the program builds, so that each is converted at the boundary."""

import ujson


def main() -> None:
    total = 0
    for number in range(500_000):
        record: dict[str, int | str | list[float]] = {
            "id": number,
            "name": f"item {number}",
            "sizes": [1.5, 2.5],
        }
        text: str = ujson.dumps(record)
        back: int = ujson.loads(text)["id"]
        total += back + len(text)
    print(total)


if __name__ == "__main__":
    main()
