"""A reference cycle is never freed, nor is what it holds; `-g` reports them at exit."""

# postc: flags -g
import sys


class Node:
    def __init__(self, view: memoryview) -> None:
        self.view = view
        self.next: Node | None = None


def abandon(data: bytearray) -> None:
    node = Node(memoryview(data))
    node.next = node


def main() -> None:
    data = bytearray(1)
    abandon(data)
    # Enough new containers to make CPython's collector run.
    print(len([[number] for number in range(10_000)]))
    try:
        data.append(0)
        print("the cycle was freed")
    except BufferError:
        print("the cycle still holds the view")
        sys.exit(1)


if __name__ == "__main__":
    main()
