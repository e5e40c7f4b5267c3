"""A million calls, some of which fail, leave nothing behind; nor does very deep nesting."""

# postc: everywhere

from typing import Any

import churn


def main() -> None:
    total = 0
    failures = 0
    for number in range(1000000):
        try:
            entry: Any = churn.record(number, name="größe")
            first: int = entry["größe"][0]
            total += first
        except ValueError as e:
            failures += len(str(e))
    print(total, failures)

    deep: Any = churn.nest(300000)
    try:
        print(repr(deep))
    except RecursionError:
        print("too deep to show")
    churn.kept = deep


if __name__ == "__main__":
    main()
