"""textwrap over seeded texts and options."""

import sys
import textwrap


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed + sum(map(int, sys.argv[1:]))

    def below(self, limit: int) -> int:
        self.state = self.state * 48271 % 2147483647
        return self.state % limit


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def is_short(line: str) -> bool:
    return len(line) < 4


def main() -> None:
    dice = Dice(15)
    parts = ["a", "to", "wörd", "extraordinary", "4", "-", "-", "--", " ", " ", " ", "\n", "\n  ", "\t", ".", '"']
    for _ in range(500):
        text = "".join(parts[dice.below(len(parts))] for _ in range(dice.below(18)))
        width = dice.below(14) + 3
        print(repr(text), width, textwrap.wrap(text, width))
        wrapper = textwrap.TextWrapper(
            width=width,
            initial_indent="*" * dice.below(3),
            subsequent_indent=" " * dice.below(3),
            expand_tabs=dice.below(2) == 0,
            replace_whitespace=dice.below(2) == 0,
            fix_sentence_endings=dice.below(2) == 0,
            break_long_words=dice.below(2) == 0,
            drop_whitespace=dice.below(2) == 0,
            break_on_hyphens=dice.below(2) == 0,
        )
        print(wrapper.wrap(text))
        try:
            print(repr(textwrap.fill(text, width, max_lines=2, placeholder=" ..")), repr(textwrap.shorten(text, width)))
        except Exception as error:
            show(error)
        print([textwrap.dedent("  " + text), textwrap.indent(text, "> "), textwrap.indent(text, "+", is_short)])
    try:
        textwrap.wrap("a", 0)
    except Exception as error:
        show(error)


if __name__ == "__main__":
    main()
