"""Words as a POSIX shell splits and quotes them."""

from typing import Iterable

from _builtins.checks import raise_value_error
from _shlex import shlex as shlex


def quote(s: str) -> str:
    if s and s.isascii() and all(letter.isalnum() or letter in "_@%+=:,./-" for letter in s):
        return s
    return "'" + s.replace("'", "'\"'\"'") + "'"


def join(split_command: Iterable[str]) -> str:
    return " ".join([quote(word) for word in split_command])


def split(s: str, comments: bool = False, posix: bool = True) -> list[str]:
    words, word, opened = list[str](), "", ""
    is_in_word = is_escaped = is_comment = False
    for letter in s:
        ends_word = False
        if is_comment:
            is_comment = letter != "\n"
        elif is_escaped:
            word += "\\" + letter if opened and letter not in '"\\' else letter
            is_escaped = False
        elif posix and letter == "\\" and opened != "'":
            is_in_word = is_escaped = True
        elif opened:
            word += letter if letter != opened or not posix else ""
            ends_word = letter == opened and not posix
            opened = "" if letter == opened else opened
        elif letter in " \t\r\n":
            ends_word = True
        elif comments and letter == "#":
            is_comment, ends_word = True, posix
        else:
            opened = letter if letter in "'\"" and (posix or not is_in_word) else ""
            word += "" if opened and posix else letter
            is_in_word = True
        if ends_word and is_in_word:
            words.append(word)
            word, is_in_word = "", False
    if is_escaped or opened:
        raise_value_error("No escaped character" if is_escaped else "No closing quotation")
    return words + [word] if is_in_word else words
