from collections.abc import Iterator


def numbers(more: list[int]) -> Iterator[int]:
    yield 1
    yield from more


def tally(words: list[str]) -> None:
    try:
        words.sort(key=lambda word: len(word))
    except* ValueError:
        pass
# postc: flags --standard
