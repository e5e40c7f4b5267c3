"""Print the arguments as an HTML list, escaped by MarkupSafe's C extension alone."""

import sys

from markupsafe._speedups import _escape_inner


def element(tag: str, text: str) -> str:
    return f"<{tag}>{_escape_inner(text)}</{tag}>"


def main() -> int:
    items = sys.argv[1:]
    if not items:
        items = ["1 < 2", "R&D", "<script>alert('hi')</script>", 'café "日本語" 🚀']
    print("<ul>")
    for item in items:
        print("  " + element("li", item))
    print("</ul>")
    return 0


if __name__ == "__main__":
    sys.exit(main())
