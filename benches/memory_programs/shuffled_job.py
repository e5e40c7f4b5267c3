"""Make three million strings, and drop them in no order."""


def job(count: int) -> int:
    rows = [f"record number {at} of the nightly import" for at in range(count)]
    rows = [rows[at * 1_000_003 % count] for at in range(count)]
    return len(rows[-1])


def main() -> None:
    print(job(3_000_000))


if __name__ == "__main__":
    main()
