"""json, csv, re and argparse, where an `Any` is a Python object."""

import argparse
import csv
import io
import json
import re
import sys
from typing import Any

from samples.hello import add

parser = argparse.ArgumentParser(prog="tool")
parser.add_argument("-n", type=int, nargs="+", default=[1], choices=range(9), help="default: %(default)s")
parser.add_argument("-v", action="count")
parser.add_argument("--out", type=argparse.FileType("w"), default=sys.stdout)
parser.add_argument("--rule", default="a+")
parser.print_help()
args = parser.parse_args(["-n", "2", "3", "-vv"])
print(add(*args.n), args.v, re.findall(args.rule, "baa"))

document = json.loads('{"a": [1, 2.5, null, true, "é"], "b": {}}')
counts: dict[str, list[int]] = json.load(io.StringIO('{"n": [1, 2]}'))
json.dump([document, counts, {1}], args.out, default=sorted, sort_keys=True)
csv.writer(args.out).writerows(row.values() for row in csv.DictReader(["a,b", "1"]))
loop: list[Any] = []
loop.append({"in": loop})
try:
    json.dumps(loop)
except ValueError as error:
    print(error)
