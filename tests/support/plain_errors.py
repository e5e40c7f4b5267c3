"""Ends in the way that its input names. It catches nothing, so its exceptions are only reports."""

import sys


def deep(count: int) -> int:
    return deep(count + 1) + deep(count + 2)


def main() -> int:
    way = len(sys.argv)
    print("a line")
    if way == 2:
        print("é" + chr(0xD800 + way))
    elif way == 3:
        print("é" + chr(0xDC80) + chr(0xD800) * way + "a" + chr(0xDC80))
    elif way == 4:
        print([1, 2][way])
    elif way == 5:
        print(chr(0x110000 + way))
    elif way == 6:
        print(deep(0))
    elif way == 7:
        print("full" * 10000)
    elif way == 8:
        sys.exit()
    elif way == 9:
        print(1 // (way - 9))
    return 256 + way


if __name__ == "__main__":
    sys.exit(main())
