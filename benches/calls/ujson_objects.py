"""A document of 200 records, parsed and written again as Python objects."""

from typing import Any

import ujson


def main() -> None:
    record = '{"id": %d, "name": "item é %d", "price": %d.25, "tags": ["a", "bc"], "stock": null}'
    text = "[" + ", ".join([record % (n, n, n) for n in range(200)]) + "]"
    total = 0
    for _ in range(3000):
        document: Any = ujson.loads(text)
        total += len(ujson.dumps(document))
    print(total)


if __name__ == "__main__":
    main()
