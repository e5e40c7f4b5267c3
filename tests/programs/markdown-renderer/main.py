"""Render a subset of Markdown from stdin as HTML, with a table of contents."""

import sys
from dataclasses import dataclass, field
from itertools import dropwhile, zip_longest
from string import Template
from typing import Protocol

ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
SPANS = (("**", "strong"), ("*", "em"), ("`", "code"))
PAGE = Template("<title>$title</title> <!-- ${count} blocks, $$0 spent -->")


def inline(text: str) -> str:
    pieces, i = [], 0
    while i < len(text):
        for mark, tag in SPANS:
            if text.startswith(mark, i) and (end := text.find(mark, i + len(mark) + 1)) > 0:
                inner = text[i + len(mark) : end]
                body = inner.translate(ENTITIES) if tag == "code" else inline(inner)
                pieces.append(f"<{tag}>{body}</{tag}>")
                i = end + len(mark)
                break
        else:
            if text[i] == "[" and i < (mid := text.find("](", i)) < (end := text.find(")", mid)):
                pieces.append(f'<a href="{text[mid + 2 : end]}">{inline(text[i + 1 : mid])}</a>')
                i = end + 1
                continue
            i += text[i] == "\\"
            pieces.append(text[i : i + 1].translate(ENTITIES))
            i += 1
    return "".join(pieces)


class Block(Protocol):
    def html(self) -> list[str]: ...


def wrap(tag: str, lines: list[str]) -> list[str]:
    if len(lines) == 1:
        return [f"<{tag}>{lines[0]}</{tag}>"]
    return [f"<{tag}>", *["  " + line for line in lines], f"</{tag}>"]


@dataclass
class Heading:
    level: int
    text: str
    anchor: str = field(init=False)

    def __post_init__(self) -> None:
        self.anchor = "-".join("".join(c if c.isalnum() else " " for c in self.text).split())
        self.anchor = self.anchor.lower()

    def html(self) -> list[str]:
        return ['<h{0.level} id="{0.anchor}">{1}</h{0.level}>'.format(self, inline(self.text))]


@dataclass
class Text:
    lines: list[str]
    verbatim: bool = False

    def html(self) -> list[str]:
        if self.verbatim:
            return wrap("pre", [s.expandtabs(4).translate(ENTITIES) for s in self.lines])
        return wrap("p", [inline(" ".join(s.strip() for s in self.lines))])


@dataclass
class Container:
    tag: str
    children: list[Block] = field(default_factory=list)

    def html(self) -> list[str]:
        return wrap(self.tag, sum((child.html() for child in self.children), []))


class Table:
    def __init__(self, lines: list[str]) -> None:
        self.head, _, *self.rows = [[c.strip() for c in s.strip("|").split("|")] for s in lines]

    def html(self) -> list[str]:
        padded = (zip_longest(self.head, row, fillvalue="–") for row in self.rows)
        rows = ["".join(f"<td title={h!r}>{inline(c)}" for h, c in row) for row in padded]
        return wrap("table", ["<tr>" + row for row in rows])


def is_blank(line: str) -> bool:
    return not line or line.isspace()


def parse(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []

    def take(prefix: str | tuple[str, ...]) -> list[str]:
        taken = []
        while lines and lines[0].startswith(prefix) and not is_blank(lines[0]):
            taken.append(lines.pop(0))
        return taken

    while lines := list(dropwhile(is_blank, lines)):
        match lines[0].split(maxsplit=1):
            case [hashes, title] if set(hashes) == {"#"}:
                blocks.append(Heading(len(hashes), title.rstrip("# ")))
                lines.pop(0)
            case ["```"]:
                end = lines.index("```", 1)
                blocks.append(Text(lines[1:end], verbatim=True))
                lines[: end + 1] = []
            case [">", *_]:
                blocks.append(Container("blockquote", parse([s[2:] for s in take(">")])))
            case ["-", _]:
                entries: list[list[str]] = []
                for line in take(("- ", "  ")):
                    if line[0] == "-":
                        entries.append([])
                    entries[-1].append(line[2:])
                items: list[Block] = [Container("li", parse([e[0], "", *e[1:]])) for e in entries]
                blocks.append(Container("ul", items))
            case ["|", _]:
                blocks.append(Table(take("|")))
            case _:
                blocks.append(Text(take("")))
    return blocks


def main() -> None:
    blocks = parse([line.rstrip("\r\n") for line in sys.stdin])
    headings = [block for block in blocks if isinstance(block, Heading)]
    print(PAGE.substitute(title=headings[0].text, count=len(blocks)))
    numbers: list[int] = []
    for heading in headings:
        numbers = (numbers + [0] * heading.level)[: heading.level]
        numbers[-1] += 1
        print("<!--", ".".join(map(str, numbers)).ljust(6), heading, "-->")
    sys.stdout.write("\n".join(Container("body", blocks).html()) + "\n")


if __name__ == "__main__":
    main()
