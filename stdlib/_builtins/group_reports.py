"""How an uncaught exception group is reported: as a tree, with a box for each member."""

from _runtime.exceptions import traceback_text

from _builtins.handling import chain_of, link_text, summary_of

WIDEST = 15
DEEPEST = 10


def tree_of(group: BaseException) -> str:
    tree = _Tree(group)
    tree.write(group, 1)
    return "".join(tree.lines)


class _Tree:
    lines: list[str]
    _seen: list[BaseException]
    _is_open: bool  # the last box has no bottom yet

    def __init__(self, root: BaseException) -> None:
        self.lines, self._seen = [], chain_of(root)

    def write(self, error: BaseException, depth: int) -> None:
        frames = traceback_text(error)
        if not isinstance(error, BaseExceptionGroup):
            heading = "Traceback (most recent call last):\n" if frames else ""
            self._write_lines(heading + frames + summary_of(error), depth)
        elif depth > DEEPEST:
            self._write_lines(f"... (max_group_depth is {DEEPEST})\n", depth)
        else:
            if frames:
                margin = "  " * depth + ("+ " if depth == 1 else "| ")
                self.lines.append(margin + "Exception Group Traceback (most recent call last):\n")
            self._write_lines(frames + summary_of(error), depth)
            self._write_members(error._members, depth)

    def _write_members(self, members: tuple[BaseException, ...], depth: int) -> None:
        for at in range(min(len(members), WIDEST + 1)):
            title = str(at + 1) if at < WIDEST else "..."
            corner = "+-+" if at == 0 else "  +"
            self.lines.append(f"{'  ' * depth}{corner}---------------- {title} ----------------\n")
            self._is_open = True
            if at < WIDEST:
                self._write_chain(members[at], depth + 1)
            else:
                left = len(members) - WIDEST
                self._write_lines(
                    f"and {left} more exception{'s' if left > 1 else ''}\n", depth + 1
                )
        if self._is_open:
            self.lines.append("  " * (depth + 1) + "+------------------------------------\n")
        self._is_open = False

    def _write_chain(self, member: BaseException, depth: int) -> None:
        chain = [member]
        for link in chain_of(member)[1:]:
            if any(seen is link for seen in self._seen):
                break
            chain.append(link)
        self._seen += chain
        while chain:
            self._is_open = True
            self.write(chain.pop(), depth)
            if chain:
                self._write_lines(link_text(chain[-1]), depth)

    def _write_lines(self, text: str, depth: int) -> None:
        for line in text.removesuffix("\n").split("\n"):
            self.lines.append("  " * depth + "| " + line + "\n")
