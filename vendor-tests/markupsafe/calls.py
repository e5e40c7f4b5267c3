from markupsafe._speedups import _escape_inner


def step(index: int) -> None:
    _escape_inner(f"<é {index}>")
