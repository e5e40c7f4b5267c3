"""A report on sales, written as such tools are."""

from __future__ import print_function
import argparse
import csv
import json
import re
import sys
import io
import os
import uuid
import shlex
from collections import defaultdict
from datetime import datetime, date, timedelta
from pathlib import Path

DATA = "date,region,amount,note\n2024-01-05,north,12.50,ok\n2024-02-11,south,3,\"a, b\"\n2024-02-12,north,7.25,\n"

def valid_date(s):
    try:
        return datetime.strptime(s, "%Y-%m-%d").date()
    except ValueError:
        raise argparse.ArgumentTypeError(f"not a date: {s!r}")

class DateEncoder(json.JSONEncoder):
    def default(self, obj):
        if isinstance(obj, (date, datetime)):
            return obj.isoformat()
        if isinstance(obj, uuid.UUID):
            return str(obj)
        return json.JSONEncoder.default(self, obj)

class KeyValue(argparse.Action):
    def __call__(self, parser, namespace, values, option_string=None):
        setattr(namespace, self.dest, dict())
        for value in values:
            key, value = value.split('=')
            getattr(namespace, self.dest)[key] = value

def run(since, limit, group_by, **rest):
    print(since, limit, group_by, sorted(rest))

def main(argv):
    p = argparse.ArgumentParser(prog="sales", description=__doc__)
    p.add_argument("--since", type=valid_date, default=date(2024, 1, 1))
    p.add_argument("--until", type=date.fromisoformat)
    p.add_argument("--limit", type=int, default=10)
    p.add_argument("--scale", type=float, default=1)
    p.add_argument("--group-by", type=str.lower, choices={"region": 1, "month": 2}.keys(), default="region")
    p.add_argument("--match", type=re.compile, default=".")
    p.add_argument("--extra", type=json.loads, default={})
    p.add_argument("--set", nargs="*", action=KeyValue)
    p.add_argument("--cols", type=lambda s: [c.strip() for c in s.split(",")], default=["a"])
    p.add_argument("-o", "--output", type=argparse.FileType("w"), default=sys.stdout)
    p.add_argument("--root", type=Path, default=Path("."))
    p.add_argument("--abs", type=os.path.abspath)
    p.add_argument("-v", action="count", default=0)
    args = p.parse_args(argv)
    if args.limit <= 0:
        p.error("limit must be positive")
    run(**vars(args))
    totals = defaultdict(float)
    rows = list(csv.DictReader(io.StringIO(DATA)))
    for row in rows:
        row["amount"] = float(row["amount"]) * args.scale
        row["date"] = datetime.strptime(row["date"], "%Y-%m-%d").date()
        if row["date"] < args.since or not args.match.search(row["region"]):
            continue
        key = row["region"] if args.group_by == "region" else row["date"].strftime("%Y-%m")
        totals[key] += row["amount"]
    top = sorted(totals.items(), key=lambda kv: -kv[1])[: args.limit]
    w = csv.writer(args.output, lineterminator="\n")
    w.writerow(["key", "total"])
    w.writerows(top)
    dw = csv.DictWriter(args.output, fieldnames=rows[0].keys(), delimiter="\t")
    dw.writeheader()
    dw.writerows(rows)
    json.dump({"rows": rows, "id": uuid.UUID(int=5), **args.extra}, args.output, cls=DateEncoder, indent=2, sort_keys=True)
    print(json.dumps(rows[0], default=str), file=args.output)
    level = [30, 20, 10][min(args.v, 2)]
    print(level, args.root / "x", args.set, ",".join(args.cols), f"{args.scale:.2f}", args.since + timedelta(days=args.limit), list(range(args.limit))[-1])
    print("=" * args.limit, args.until and args.until.year)

main(shlex.split("--scale 2 --extra '{\"k\": [1]}' --set a=b --cols 'x, y' -vv --until 2024-05-05 --match n"))
main([])
