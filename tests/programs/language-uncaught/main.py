"""An uncaught exception runs the pending cleanups, flushes the output and exits with 1."""


class Refused(Exception):
    pass


def parse(text: str) -> int:
    try:
        return int(text)
    except ValueError as error:
        raise Refused(text) from error
    finally:
        print("parsed", text, end=" ")


print(sum(parse(text) for text in ["1", "x"]))
