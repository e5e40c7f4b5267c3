"""A generated case, as the rules that made it."""

from collections.abc import Iterator
from dataclasses import dataclass

PARAMETERS = "w: World, a: int, b: int, n: int, x: float, s: str, xs: list[int], ys: list[int]"


@dataclass(frozen=True)
class Node:
    """Any node may stand in for another of its kind, if the names that it uses are bound there."""

    kind: str
    parts: tuple["str | Node", ...]

    def children(self) -> Iterator[tuple[int, "Node"]]:
        return ((at, part) for at, part in enumerate(self.parts) if isinstance(part, Node))

    def descendants(self) -> Iterator["Node"]:
        for _, child in self.children():
            yield child
            yield from child.descendants()

    def text(self) -> str:
        if self.kind == "block":
            return "\n".join(child.text() for _, child in self.children()) or "pass"
        text = ""
        for part in self.parts:
            if isinstance(part, str):
                text += part
            elif part.kind != "definition":
                line = text[text.rfind("\n") + 1 :]
                text += part.text().replace("\n", "\n" + " " * (len(line) - len(line.lstrip())))
        return text


def source(body: Node, place: int) -> str:
    """The function `case_PLACE`, after what it needs at the top level."""
    definitions = [node.text() for node in body.descendants() if node.kind == "definition"]
    header = f"def case_#({PARAMETERS}) -> Result:\n    "
    function = Node("case", (header, body, "\n    return a, b, x, s")).text()
    return "\n".join([*reversed(definitions), function]).replace("#", str(place)) + "\n"
