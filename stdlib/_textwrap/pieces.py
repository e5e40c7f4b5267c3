"""Cutting text into the pieces between which a line may break."""

from string import whitespace


def _is_word(character: str) -> bool:
    return character.isalnum() or character == "_"


def _shape_of(character: str) -> str:
    """What the rules see: a space, hyphen, letter (a), digit (0), punctuation (.) or other (#)."""
    if character in whitespace:
        return " "
    if _is_word(character):
        return "0" if character.isdecimal() else "a"
    return "-" if character == "-" else "." if character in "!\"'&.,?" else "#"


def _dash_end(shape: str, at: int) -> int:
    """The end of two or more hyphens at `at` that stand between words, or -1."""
    if at == 0 or shape[at - 1] not in "a0." or not shape.startswith("--", at):
        return -1
    while shape.startswith("-", at):
        at += 1
    return at if shape.startswith(("a", "0"), at) else -1


def _joins_words(shape: str, at: int) -> bool:
    return shape.startswith(("-aa", "-a-a"), at) and shape.endswith(("aa", "a-a"), 0, at)


def _piece_end(shape: str, start: int, at_hyphens: bool) -> int:
    blank = shape[start] == " "
    if at_hyphens and _dash_end(shape, start) >= 0:
        return _dash_end(shape, start)
    end = start + 1
    while end < len(shape) and (shape[end] == " ") == blank:
        if at_hyphens and _joins_words(shape, end):
            return end + 1
        if at_hyphens and _dash_end(shape, end) >= 0:
            break
        end += 1
    return end


def cut(text: str, at_hyphens: bool) -> list[str]:
    shape = "".join([_shape_of(character) for character in text])
    pieces: list[str] = []
    start = 0
    while start < len(text):
        end = _piece_end(shape, start, at_hyphens)
        pieces.append(text[start:end])
        start = end
    return pieces


def ends_sentence(piece: str) -> bool:
    bare = piece[:-1] if piece.endswith(('"', "'")) else piece
    return len(bare) >= 2 and bare[-1] in ".!?" and "a" <= bare[-2] <= "z"
