import textstats


def step(index: int) -> None:
    textstats.word_counts(f"a b {index}", fold_case=True), textstats.summary([1, index])
    try:
        textstats.ratio(1, 0)
    except ZeroDivisionError:
        pass
