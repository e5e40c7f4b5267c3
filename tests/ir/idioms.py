"""Floor division by a power of two is a shift, and a character stays a code point."""


def subject(n: int) -> int:
    return n // 8


def subject_character(text: str) -> bool:
    return text[0] == "a"


for n in range(3):
    print(subject(n), subject_character(str(n)))
