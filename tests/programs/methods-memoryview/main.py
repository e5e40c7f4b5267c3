"""Views of bytes and bytearray: slicing, writing, casting and releasing."""

import sys


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def describe(view: memoryview) -> None:
    print(
        len(view),
        view.tolist(),
        view.tobytes(),
        view.hex(),
        list(view),
        view == bytes(view),
        3 in view,
    )
    print(
        view.nbytes,
        view.itemsize,
        view.format,
        view.ndim,
        view.shape,
        view.strides,
        view.suboffsets,
    )
    print(view.readonly, view.contiguous, view.c_contiguous, view.f_contiguous, view.obj)


def write(view: memoryview, index: int, value: int) -> None:
    try:
        view[index] = value
    except (ValueError, IndexError, TypeError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        print(ascii(view[index]))
    except (ValueError, IndexError, TypeError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        view[1:3] = b"xy"
    except (ValueError, IndexError, TypeError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        view[::-1] = view
    except (ValueError, IndexError, TypeError) as error:
        print(type(error).__name__, ascii(str(error)))
    try:
        view.toreadonly()[0] = 1
    except (ValueError, IndexError, TypeError) as error:
        print(type(error).__name__, ascii(str(error)))


def resize(data: bytearray) -> None:
    try:
        print(data.append(1), len(data))
    except BufferError as error:
        print(type(error).__name__, ascii(str(error)))


def main() -> None:
    dice = Dice(3)
    data = bytearray(range(240, 256))
    for _ in range(100):
        view = memoryview(data)[dice.below(20) - 10 : dice.below(24) : [1, 1, 2, -1][dice.below(4)]]
        describe(view)
        write(view, dice.below(9) - 4, dice.below(300) - 20)
        try:
            cast = view.cast("bBhHiIx"[dice.below(7)])
            describe(cast)
            write(cast, dice.below(5) - 2, dice.below(140000) - 70000)
        except (ValueError, TypeError) as error:
            print(error)
    fresh = bytearray(b"abc")
    with memoryview(fresh) as held:
        resize(fresh)
        print(held[0], hash(memoryview(b"abc")) == hash(b"abc"))
    resize(fresh)
    try:
        print(ascii(len(held)))
    except ValueError as error:
        print(type(error).__name__, ascii(str(error)))


if __name__ == "__main__":
    main()
