"""Count the lines of logs that match a pattern."""

import argparse
import json
import logging
import re
import sys

log = logging.getLogger("tally")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", help="the logs to read")
    parser.add_argument("-e", "--pattern", default=r"\b(ERROR|WARNING)\b", help="what to count")
    parser.add_argument("--limits", default='{"ERROR": 0}', help="the most of each, as JSON")
    parser.add_argument("-v", "--verbose", action="store_true")
    args = parser.parse_args()
    level = logging.DEBUG if args.verbose else logging.WARNING
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(message)s")
    pattern = re.compile(args.pattern)
    limits: dict[str, int] = json.loads(args.limits)
    counts: dict[str, int] = {}
    for name in args.files:
        log.debug("reading %s", name)
        with open(name, encoding="utf-8") as file:
            for line in file:
                if found := pattern.search(line):
                    counts[found[0]] = counts.get(found[0], 0) + 1
    print(json.dumps(counts, indent=2))
    over = [word for word, most in limits.items() if counts.get(word, 0) > most]
    for word in over:
        log.error("too many of %s", word)
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main())
