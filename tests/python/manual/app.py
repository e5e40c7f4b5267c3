"""With the other files here, what the manual's commands mean by these names."""

import sys


def main() -> int:
    total = 0
    for word in sys.argv[1:]:
        total += len(word)
    print(total)
    return 0


if __name__ == "__main__":
    sys.exit(main())
