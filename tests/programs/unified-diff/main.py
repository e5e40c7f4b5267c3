"""diff -u and patch, from the longest common subsequence."""

from itertools import groupby
from typing import Iterator, List, Literal, NamedTuple, Sequence, Tuple, TypeVar

T = TypeVar("T")
Tag = Literal[" ", "-", "+"]

OLD = """\
[server]
host = example
port = 80
workers = 4

[log]
level = info
rotate = daily
keep = 7
format = plain

[cache]
size = 128
ttl = 60
"""
NEW = (
    OLD.replace("port = 80", "port = 8443\ntls = on")
    .replace("size = 128\n", "")
    .replace("ttl = 60", "ttl = 600  # ten minutes ≈ enough")
)


class Hunk(NamedTuple):
    old_start: int
    new_start: int
    lines: List[Tuple[Tag, str]]

    def side(self, without: Tag) -> List[str]:
        return [text for tag, text in self.lines if tag != without]

    def header(self) -> str:
        return "@@ -{},{} +{},{} @@".format(
            self.old_start + 1, len(self.side("+")), self.new_start + 1, len(self.side("-"))
        )

    def inverted(self) -> "Hunk":
        flip: dict[Tag, Tag] = {"+": "-", "-": "+", " ": " "}
        return self._replace(
            old_start=self.new_start,
            new_start=self.old_start,
            lines=[(flip[tag], text) for tag, text in self.lines],
        )


def edit_script(a: Sequence[T], b: Sequence[T]) -> List[Tuple[Tag, T]]:
    n, m = len(a), len(b)
    lcs = [[0] * (m + 1) for _ in range(n + 1)]
    for i in range(n - 1, -1, -1):
        for j in range(m - 1, -1, -1):
            lcs[i][j] = lcs[i + 1][j + 1] + 1 if a[i] == b[j] else max(lcs[i + 1][j], lcs[i][j + 1])
    script: List[Tuple[Tag, T]] = []
    i = j = 0
    while i < n or j < m:
        if i < n and j < m and a[i] == b[j]:
            script.append((" ", a[i]))
            i, j = i + 1, j + 1
        elif j == m or (i < n and lcs[i + 1][j] >= lcs[i][j + 1]):
            script.append(("-", a[i]))
            i += 1
        else:
            script.append(("+", b[j]))
            j += 1
    return script


def tag_of(edit: Tuple[Tag, T]) -> Tag:
    return edit[0]


def hunks(a: List[str], b: List[str], context: int = 2) -> Iterator[Hunk]:
    script = edit_script(a, b)
    spans: List[List[int]] = []
    for at in (k for k, edit in enumerate(script) if edit[0] != " "):
        if spans and at - context <= spans[-1][1]:
            spans[-1][1] = at + context + 1
        else:
            spans.append([max(at - context, 0), at + context + 1])

    def cut(low: int, high: int) -> Hunk:
        before = list(map(tag_of, script[:low]))
        return Hunk(low - before.count("+"), low - before.count("-"), script[low:high])

    return (cut(low, high) for low, high in spans)


def patch(lines: Sequence[str], changes: Sequence[Hunk], fuzz: int = 3) -> List[str]:
    result = list(lines)
    for hunk in reversed(changes):
        expected = hunk.side("+")
        for offset in sorted(range(-fuzz, fuzz + 1), key=abs):
            at = hunk.old_start + offset
            if at >= 0 and result[at : at + len(expected)] == expected:
                result[at : at + len(expected)] = hunk.side(without="-")
                if offset:
                    print("hunk applied with offset %+d" % offset)
                break
        else:
            raise LookupError("rejected " + hunk.header())
    return result


def inline(a: str, b: str) -> str:
    marks = {" ": "{}", "-": "[-{}-]", "+": "{{+{}+}}"}
    runs = groupby(edit_script(a, b), tag_of)
    return "".join(marks[tag].format("".join(ch for _, ch in run)) for tag, run in runs)


def main() -> None:
    old, new = OLD.splitlines(), NEW.splitlines()
    changes = list(hunks(old, new))
    print("--- a/app.ini", "+++ b/app.ini", sep="\n")
    for hunk in changes:
        print(hunk.header())
        print("\n".join(tag + text for tag, text in hunk.lines))
    print("forward:", patch(old, changes) == new)
    print("reverse:", patch(new, [h.inverted() for h in changes]) == old)
    print("shifted:", patch(["# one", "# two"] + old, changes)[-2:])
    try:
        patch([line.upper() for line in old], changes)
    except LookupError as error:
        print(error)
    print("identical:", next(hunks(old, old), None))
    print(inline("kitten on the mat", "sitting on a mât"))
    print(edit_script((1, 2, 3, 5), range(2, 6)))
    print(edit_script(b"ab", b"bc"))


if __name__ == "__main__":
    main()
