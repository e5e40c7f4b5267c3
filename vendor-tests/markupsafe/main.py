# postc: everywhere
"""HTML escaping. Reads and writes strings of all three code-unit widths in place."""

import sys
from typing import Any

from markupsafe._speedups import _escape_inner


def element(tag: str, text: str) -> str:
    return f"<{tag}>{_escape_inner(text)}</{tag}>"


def main() -> int:
    samples: list[str] = [
        "",
        "nothing to escape",
        "<a href=\"/?q=1&r='2'\">link</a>",
        "café & crème <brûlée>",
        "日本語 > \"英語\"",
        "🙂 & <🚀>",
    ]
    for text in samples:
        escaped: str = _escape_inner(text)
        print(len(text), len(escaped), escaped == text, escaped)

    print("".join([element("li", item) for item in ["1 < 2", "R&D", "it's"]]))
    print(_escape_inner(_escape_inner("&")))
    print(len(_escape_inner("<é>" * 10000)))

    untyped: Any = _escape_inner
    try:
        untyped("a", "b")
    except TypeError as e:
        print(type(e).__name__, str(e))
    return 0


if __name__ == "__main__":
    sys.exit(main())
