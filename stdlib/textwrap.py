"""Wrapping and indenting text."""

from os.path import commonprefix

from _textwrap.wrapper import TextWrapper


def wrap(
    text: str,
    width: int = 70,
    *,
    initial_indent: str = "",
    subsequent_indent: str = "",
    expand_tabs: bool = True,
    replace_whitespace: bool = True,
    fix_sentence_endings: bool = False,
    break_long_words: bool = True,
    drop_whitespace: bool = True,
    break_on_hyphens: bool = True,
    tabsize: int = 8,
    max_lines: int | None = None,
    placeholder: str = " [...]",
) -> list[str]:
    wrapper = TextWrapper(
        width,
        initial_indent,
        subsequent_indent,
        expand_tabs,
        replace_whitespace,
        fix_sentence_endings,
        break_long_words,
        drop_whitespace,
        break_on_hyphens,
        tabsize,
        max_lines=max_lines,
        placeholder=placeholder,
    )
    return wrapper.wrap(text)


def fill(
    text: str,
    width: int = 70,
    *,
    initial_indent: str = "",
    subsequent_indent: str = "",
    expand_tabs: bool = True,
    replace_whitespace: bool = True,
    fix_sentence_endings: bool = False,
    break_long_words: bool = True,
    drop_whitespace: bool = True,
    break_on_hyphens: bool = True,
    tabsize: int = 8,
    max_lines: int | None = None,
    placeholder: str = " [...]",
) -> str:
    wrapper = TextWrapper(
        width,
        initial_indent,
        subsequent_indent,
        expand_tabs,
        replace_whitespace,
        fix_sentence_endings,
        break_long_words,
        drop_whitespace,
        break_on_hyphens,
        tabsize,
        max_lines=max_lines,
        placeholder=placeholder,
    )
    return wrapper.fill(text)


def shorten(
    text: str,
    width: int,
    *,
    initial_indent: str = "",
    fix_sentence_endings: bool = False,
    break_long_words: bool = True,
    break_on_hyphens: bool = True,
    placeholder: str = " [...]",
) -> str:
    wrapper = TextWrapper(
        width,
        initial_indent=initial_indent,
        fix_sentence_endings=fix_sentence_endings,
        break_long_words=break_long_words,
        break_on_hyphens=break_on_hyphens,
        placeholder=placeholder,
        max_lines=1,
    )
    return wrapper.fill(" ".join(text.split()))


def dedent(text: str) -> str:
    lines = [line if line.lstrip(" \t") else "" for line in text.split("\n")]
    margin = commonprefix([line.removesuffix(line.lstrip(" \t")) for line in lines if line])
    return "\n".join([line[len(margin) :] for line in lines])


def indent[F](text: str, prefix: str, predicate: F = None) -> str:
    lines: list[str] = []
    for line in text.splitlines(True):
        chosen = bool(line.strip()) if predicate is None else bool(predicate(line))
        lines.append(prefix + line if chosen else line)
    return "".join(lines)
