"""A narrowed attribute and a `cast` are checked where they are used, and raise `TypeError`."""

from typing import cast


class Box:
    def __init__(self) -> None:
        self.text: str | None = "full"

    def empty(self) -> None:
        self.text = None


def main() -> None:
    box = Box()
    try:
        if box.text is not None:
            box.empty()
            print(box.text.upper())
    except (AttributeError, TypeError) as error:
        print(type(error).__name__)

    things: list[object] = ["text"]
    try:
        print(cast(int, things[0]))
    except TypeError as error:
        print(type(error).__name__)


if __name__ == "__main__":
    main()
