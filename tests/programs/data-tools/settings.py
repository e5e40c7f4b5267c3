"""Settings, logs and options, read in the usual ways."""

from __future__ import annotations
import json
import re
import csv
import io
import argparse
import sys
from dataclasses import dataclass, field, asdict
from typing import Any, Optional, TypedDict, NotRequired, Literal, cast, Pattern, Match
from types import SimpleNamespace
from collections import namedtuple
from datetime import datetime, timezone
from enum import Enum

class Color(Enum):
    RED = "red"
    BLUE = "blue"
    def __str__(self): return self.value

@dataclass
class Server:
    host: str
    port: int = 80
    weight: float = 1.0
    tags: list[str] = field(default_factory=list)

class Conf(TypedDict, total=False):
    name: str
    mode: Literal["a", "b"]
    servers: list[dict[str, Any]]
    retry: NotRequired[int]
    ratio: float

TEXT = '{"name": "x", "mode": "a", "servers": [{"host": "h", "port": 1, "weight": 2}, {"host": "g", "tags": ["t"]}], "ratio": 1, "unknown": null}'
conf: Conf = json.loads(TEXT)
servers = [Server(**s) for s in conf["servers"]]
print(servers, conf.get("retry", 3) + 1, conf.get("name"), "retry" in conf, dict(conf), list(conf.items())[0])
c2 = cast(Conf, json.loads(TEXT))
c2["retry"] = 4
c2.update({"name": "y"})
print(c2 == conf, json.dumps(c2), {**c2}.keys())
ns = json.loads(TEXT, object_hook=lambda d: SimpleNamespace(**d))
print(ns.servers[0].host, ns.ratio)
def deep_merge(a: dict, b: dict) -> dict:
    out = dict(a)
    for k, v in b.items():
        out[k] = deep_merge(out[k], v) if isinstance(v, dict) and isinstance(out.get(k), dict) else v
    return out
print(json.dumps(deep_merge(json.loads('{"a": {"b": 1}}'), {"a": {"c": [1, 2]}, "z": None}), separators=(",", ":")))
def walk(node, path=""):
    if isinstance(node, dict):
        for k, v in node.items():
            yield from walk(v, f"{path}.{k}")
    elif isinstance(node, list):
        for i, v in enumerate(node):
            yield from walk(v, f"{path}[{i}]")
    else:
        yield path, node
print(dict(walk(json.loads(TEXT))))
print(json.dumps(servers, default=lambda o: o.__dict__), json.dumps(servers[0], default=vars), json.dumps(servers, default=asdict))
for line in ['{"a": 1}', "nope", ""]:
    try:
        print(json.loads(line).get("a", 0) * 2)
    except json.decoder.JSONDecodeError as e:
        print(f"bad: {e.msg} at {e.lineno}:{e.colno}", e)
pairs: list[tuple[str, int]] = [(a, b) for a, b in json.loads('[["a", 1]]')]
points: list[list[float]] = json.loads("[[1, 2.5], []]")
opt: Optional[dict[str, int]] = json.loads("null")
print(pairs, points, opt, list(map(json.loads, ["1", "[2]"])))
LOG: Pattern[str] = re.compile(r'(?P<ip>\S+) \[(?P<t>[^\]]+)\] (?P<code>\d{3})(?: (?P<size>\d+))?')
def parse(line: str) -> Optional[dict]:
    m: Optional[Match[str]] = LOG.match(line)
    if not m: return None
    d = m.groupdict()
    d["code"] = int(d["code"]); d["size"] = int(d["size"] or 0)
    d["t"] = datetime.strptime(d["t"], "%d/%b/%Y:%H:%M:%S %z").astimezone(timezone.utc)
    return d
print(parse("1.2.3.4 [10/Oct/2000:13:55:36 -0700] 200"), parse("x"))
year, month = map(int, re.match(r"(\d+)-(\d+)", "2020-03").groups())
print(year + month, re.sub(r"\{(\w+)\}", lambda m: str(conf.get(m.group(1), m.group(0))), "{name} {q}"))
r = csv.reader(io.StringIO("a,b\n1,2\n"))
Row = namedtuple("Row", "a b")
header = next(r, None)
print(header, [Row._make(x) for x in r], list(zip(*csv.reader(["1,2", "3,4"]))))
class Semi(csv.Dialect):
    delimiter = ";"; quotechar = '"'; lineterminator = "\n"; quoting = csv.QUOTE_ALL; doublequote = True; skipinitialspace = False
csv.register_dialect("semi", Semi)
csv.writer(sys.stdout, "semi").writerow(x * 2 for x in range(3))
def typed_rows(f) -> list[dict[str, str]]:
    return [row for row in csv.DictReader(f)]
print(typed_rows(io.StringIO("a,b\n1,2\n")))
csv.field_size_limit(sys.maxsize)
p = argparse.ArgumentParser(prog="x")
p.add_argument("--color", type=Color, choices=Color, default=Color.RED)
p.add_argument("--c2", type=Color, choices=list(Color))
p.add_argument("--n", type=int, choices=range(1, 4), default=1)
p.add_argument("--host", default="h")
for flag, kw in [("--aa", dict(type=int, default=1)), ("--bb", dict(action="store_true", help="b"))]:
    p.add_argument(flag, **kw)
p.set_defaults(**{"host": "other"})
a = p.parse_args(["--color", "blue", "--aa", "4"])
print(a, p.format_usage(), Server(a.host, a.n), a.color is Color.BLUE, argparse.Namespace(x=1).x, a.__dict__["n"], getattr(a, "zz", None))
