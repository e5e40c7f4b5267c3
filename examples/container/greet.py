"""The one file of the image that Containerfile describes."""

import sys


def main() -> None:
    for name in sys.argv[1:] or ["world"]:
        print(f"Hello, {name}!")


if __name__ == "__main__":
    main()
