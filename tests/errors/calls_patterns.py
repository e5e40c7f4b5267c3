import re

WORD = "[a-z"


def checked(line: str) -> None:
    re.search(r"(\d+", line)
    re.compile(WORD)
    re.split(rb"(?<=a+)b", line.encode())
    re.sub("a # )\n*)", "", line, flags=re.VERBOSE)


def caught(line: str) -> None:
    re.match("*", line)


checked("")
try:
    caught("")
except re.error:
    pass
