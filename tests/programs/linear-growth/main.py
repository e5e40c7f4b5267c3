"""Sizes at which quadratic work would not finish, and recursion would run out of stack."""


class Node:
    def __init__(self, value: int, following: "Node | None") -> None:
        self.value = value
        self.following = following


class Branch:
    def __init__(self, children: "list[Branch]", named: "dict[str, Branch]") -> None:
        self.children = children
        self.named = named


def free_chains(length: int) -> None:
    head: Node | None = None
    for value in range(length):
        head = Node(value, head)
    total = 0
    cursor = head
    while cursor is not None:
        total += cursor.value
        cursor = cursor.following
    head = None
    root = Branch([], {})
    for depth in range(length):
        root = Branch([root], {}) if depth % 2 else Branch([], {"only": root})
    root = Branch([], {})
    print(total, len(root.children))


def append_text(piece: str, turns: int) -> str:
    text = ""
    for turn in range(turns):
        text += piece
        if turn % 3 == 0:
            text += str(turn % 10) + ","
    return text


def index_through(text: str) -> None:
    length = len(text)
    forwards = sum(ord(text[at]) for at in range(length))
    backwards = sum(ord(text[-1 - at]) * (at & 3) for at in range(length))
    from_both_ends = sum(text[at] == text[length - 1 - at] for at in range(length))
    scattered = sum(ord(text[at * 1_000_003 % length]) for at in range(length))
    sliced = sum(text[at : at + 2] == "é€" for at in range(length))
    found = 0
    at = text.find("€")
    while at >= 0:
        found += text.startswith("€😀", at)
        at = text.find("€", at + 1)
    print(length, forwards, backwards, from_both_ends, scattered, sliced, found)


def main() -> None:
    free_chains(1_000_000)
    print(len(append_text("sixteen letters.", 3_000_000)))
    print(len(append_text("é€😀 and the rest", 2_000_000)))
    index_through(append_text("aé€😀", 400_000))


if __name__ == "__main__":
    main()
