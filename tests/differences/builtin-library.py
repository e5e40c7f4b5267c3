"""Where the built-in library answers differently from CPython; docs/builtins.md lists them."""

import sys


def depth(levels: int) -> int:
    return 0 if levels == 0 else depth(levels - 1) + 1


def main() -> None:
    sys.setrecursionlimit(50)
    try:
        print(depth(100))
    except RecursionError:
        print("too deep")

    print("depth" in repr(depth))


if __name__ == "__main__":
    main()
