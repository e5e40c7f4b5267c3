"""TextWrapper: filling lines with pieces, greedily."""

from string import whitespace

from _builtins.checks import raise_value_error
from _textwrap.pieces import cut, ends_sentence


def _is_blank(piece: str) -> bool:
    return piece.strip() == ""


def _length(pieces: list[str]) -> int:
    return sum(len(piece) for piece in pieces)


class TextWrapper:
    width: int
    initial_indent: str
    subsequent_indent: str
    expand_tabs: bool
    replace_whitespace: bool
    fix_sentence_endings: bool
    break_long_words: bool
    drop_whitespace: bool
    break_on_hyphens: bool
    tabsize: int
    max_lines: int | None
    placeholder: str

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width = width
        self.initial_indent = initial_indent
        self.subsequent_indent = subsequent_indent
        self.expand_tabs = expand_tabs
        self.replace_whitespace = replace_whitespace
        self.fix_sentence_endings = fix_sentence_endings
        self.break_long_words = break_long_words
        self.drop_whitespace = drop_whitespace
        self.break_on_hyphens = break_on_hyphens
        self.tabsize = tabsize
        self.max_lines = max_lines
        self.placeholder = placeholder

    def fill(self, text: str) -> str:
        return "\n".join(self.wrap(text))

    def wrap(self, text: str) -> list[str]:
        self._check_width()
        pending = self._pieces(text)[::-1]
        lines: list[str] = []
        while pending:
            indent = self.subsequent_indent if lines else self.initial_indent
            room = self.width - len(indent)
            if self.drop_whitespace and lines and _is_blank(pending[-1]):
                pending.pop()
            line = self._take_line(pending, room)
            if not line:
                continue
            only_space_left = self.drop_whitespace and len(pending) == 1 and _is_blank(pending[0])
            fits_all = (not pending or only_space_left) and _length(line) <= room
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines and not fits_all:
                self._end_with_placeholder(lines, indent, line)
                break
            lines.append(indent + "".join(line))
        return lines

    def _check_width(self) -> None:
        if self.width <= 0:
            raise_value_error(f"invalid width {self.width} (must be > 0)")
        if self.max_lines is not None:
            indent = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(indent) + len(self.placeholder.lstrip()) > self.width:
                raise_value_error("placeholder too large for max width")

    def _pieces(self, text: str) -> list[str]:
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            for space in whitespace:
                text = text.replace(space, " ")
        pieces = cut(text, self.break_on_hyphens)
        if self.fix_sentence_endings:
            for at in range(1, len(pieces)):
                if pieces[at] == " " and ends_sentence(pieces[at - 1]):
                    pieces[at] = "  "
        return pieces

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        """`pending` is in reverse order."""
        line: list[str] = []
        left = room
        while pending and len(pending[-1]) <= left:
            left -= len(pending[-1])
            line.append(pending.pop())
        if pending and len(pending[-1]) > room:
            word = pending[-1]
            if self.break_long_words:
                end = self._break_in(word, left if room >= 1 else 1)
                line.append(word[:end])
                pending[-1] = word[end:]
            elif not line:
                line.append(pending.pop())
        if self.drop_whitespace and line and _is_blank(line[-1]):
            line.pop()
        return line

    def _break_in(self, word: str, limit: int) -> int:
        hyphen = word.rfind("-", 0, limit)
        if self.break_on_hyphens and len(word) > limit and hyphen > 0 and word[:hyphen].strip("-"):
            return hyphen + 1
        return limit

    def _end_with_placeholder(self, lines: list[str], indent: str, line: list[str]) -> None:
        room = self.width - len(self.placeholder)
        while line and (_is_blank(line[-1]) or len(indent) + _length(line) > room):
            line.pop()
        if line:
            lines.append(indent + "".join(line) + self.placeholder)
        elif lines and len(lines[-1].rstrip()) <= room:
            lines[-1] = lines[-1].rstrip() + self.placeholder
        else:
            lines.append(indent + self.placeholder.lstrip())
