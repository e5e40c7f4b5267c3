"""Small calls: a hash of a short str."""

import mmh3


def main() -> None:
    keys = [f"user:{number}" for number in range(1000)]
    total = 0
    for _ in range(10_000):
        for key in keys:
            value: int = mmh3.hash(key)
            total ^= value + total % 7
    print(total)


if __name__ == "__main__":
    main()
