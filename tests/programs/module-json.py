"""json: seeded documents, damaged texts, and every option."""

import io
import json
import random
import sys
from collections import Counter, OrderedDict, defaultdict
from dataclasses import asdict, dataclass
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, TypedDict

LETTERS = ["a", "b", '"', "\\", "/", "\n", "\0", "\x7f", "é", "\u2028", "🚀", "\ud800", "\udc00"]
PIECES = ["{", "}", "[", "]", ",", ":", '"', "\\", "\\u", "d83d", "-", "0", ".", "e", "E+", " ", "\n", "é", "null", "NaN", "\0"]
seed = 19
dice = random.Random(seed + sum(map(int, sys.argv[1:])))


def attempt(compute):
    try:
        print(ascii(compute()))
    except (ValueError, TypeError) as error:
        print(ascii(f"{type(error).__name__}: {error}"))


def text() -> str:
    return "".join(dice.choices(LETTERS, k=dice.randrange(4)))


def document(depth: int) -> Any:
    kind = dice.randrange(7 if depth else 5)
    if kind == 0:
        return dice.choice([None, True, False])
    if kind == 1:
        return dice.randint(-(10 ** dice.randrange(25)), 10 ** dice.randrange(25))
    if kind == 2:
        return dice.choice([dice.random() * 10.0 ** dice.randint(-30, 30), -0.0, 1.0, float("inf"), float("nan")])
    if kind < 5:
        return text()
    if kind == 5:
        return [document(depth - 1) for _ in range(dice.randrange(4))]
    return {text(): document(depth - 1) for _ in range(dice.randrange(4))}


for _ in range(600):
    indent = dice.choice([None, None, 0, 2, "\t"])
    written = json.dumps(document(3), indent=indent, ensure_ascii=dice.random() < 0.5, sort_keys=dice.random() < 0.5)
    attempt(lambda: (written, json.loads(written)))
    at = dice.randint(0, len(written))
    damaged = written[:at] + dice.choice(PIECES) + written[at + dice.choice([0, 1, 99]) :]
    attempt(lambda: json.loads(damaged, strict=dice.random() < 0.8))


class Level(IntEnum):
    LOW = 1


class Colour(StrEnum):
    RED = "red"


class Point(NamedTuple):
    x: int
    y: float


class Settings(TypedDict):
    name: str
    ports: list[int]


@dataclass
class Device:
    name: str
    tags: list[str]


class Encoder(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


groups = defaultdict(list)
groups["a"].append(1.5)
print(json.dumps([Level.LOW, Colour.RED, Point(1, 2), (1, "a", None), (), Counter("aab"), groups]))
print(json.dumps({1: "a", 2.5: "b", True: "c", None: "d", Colour.RED: "e"}, separators=(",", ":")))
print(json.dumps({"d": Device("x", ["t"])}, default=lambda it: asdict(it) if isinstance(it, Device) else None, indent=1), json.dumps({"s": {2, 1}}, cls=Encoder), json.dumps([b"x"], default=str))
print(json.dumps({(1, 2): 3, "k": 4}, skipkeys=True), json.dumps({10: 1, 9: 2}, sort_keys=True))
settings: Settings = json.loads('{"name": "n", "ports": [1, 2]}')
table: dict[str, list[float]] = json.loads('{"a": [1, 2.5]}')
print(json.dumps(settings), sum(settings["ports"]), table)
print(json.loads('{"a": {"b": 1}}', object_hook=lambda it: sorted(it)), json.loads('{"a": 1, "a": 2}', object_pairs_hook=list))
print(json.loads('{"z": 1}', object_pairs_hook=OrderedDict), json.loads("[1, 2.50, NaN]", parse_int=float, parse_float=str, parse_constant=len))
print(json.JSONDecoder().raw_decode('é[1] x', 1), [json.loads('"é"'.encode(it)) for it in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"]])
file = io.StringIO()
json.dump({"a": [1]}, file, indent=2)
file.seek(0)
print(json.load(file))
loop: list[Any] = []
loop.append({"in": loop})
attempt(lambda: json.dumps(loop))
attempt(lambda: json.dumps({1}))
attempt(lambda: json.dumps([b""], cls=Encoder))
attempt(lambda: json.dumps({(1,): 2}))
attempt(lambda: json.dumps(float("nan"), allow_nan=False))
attempt(lambda: json.loads("\ufeff1"))
try:
    json.loads('{"é":\n  nope}')
except json.JSONDecodeError as error:
    print(error.msg, error.pos, error.lineno, error.colno)
try:
    json.loads("[" * 2_000_000)
except RecursionError:
    print("too deep")


class Place(TypedDict):
    lat: float
    path: list[float]


class Station(TypedDict):
    id: int
    tags: list[str]
    readings: list[int]
    place: Place
    owner: str | None


def stations(source: str) -> list[Station]:
    return json.loads(source)


def grid(source: str) -> dict[str, list[int | None]] | None:
    return json.load(io.StringIO(source))


def words(source: str) -> list[str]:
    return json.loads(source)


for station in stations('[{"id": 1, "more": {"a": [1.5]}, "readings": [4], "tags": ["t"], "place": {"lat": 2, "path": [1, 2.5]}, "owner": null}]'):
    station["readings"].append(station["id"] + 1)
    print(station, sum(station["place"]["path"]) + station["place"]["lat"], station.get("owner"), station["tags"][0].upper(), json.dumps(station))
for source in ["null", '{"a": [1, null, -0, 12345678901234567890123], "b": []}', '{"a": "x", "a": [1]}', '{"a": ["x"], ', '{"a": [01]}', '{"a": [1]} 2']:
    attempt(lambda: grid(source))
print(words('["a", "\\u00e9\\n", "%s"]' % ("é\\t" * 3000))[:2], len(json.dumps("é\t🚀" * 3000)), json.dumps(["é" * 1500 + "x"], ensure_ascii=False).count("é"))


class Tagged(json.JSONDecoder):
    def __init__(self, *args, **kwargs):
        super().__init__(object_hook=self.object_hook, *args, **kwargs)

    def object_hook(self, members):
        return set(members["items"]) if members.get("tag") == "set" else members


class Shouting(json.JSONDecoder):
    def decode(self, s):
        return super().decode(s.upper())


class Tight(json.JSONEncoder):
    item_separator = ";"

    def iterencode(self, o, _one_shot=False):
        for chunk in super().iterencode(o, _one_shot):
            yield chunk.replace("null", "nil")


class Chunks:
    def write(self, chunk):
        print(repr(chunk), end=" ")


print(json.loads('[{"tag": "set", "items": [1]}, {"a": 1.5}]', cls=Tagged, parse_float=str), json.loads(' ["é"] ', cls=Shouting))
attempt(lambda: json.JSONDecoder(parse_int=float).decode(" [1] é"))
nested = {"a": [1, [], [2.5, {}], {"b": None}, "x"], 3: {"c": True}}
print(json.dumps(nested, cls=Tight), list(json.JSONEncoder().iterencode(nested)), list(json.encoder.JSONEncoder(indent=1).iterencode(nested)))
json.dump(nested, Chunks(), indent=0)
for broken in [[1, {"a": {2}}], [1, float("nan")], {"a": [b""]}, loop]:
    file = io.StringIO()
    attempt(lambda: json.dump(broken, file, allow_nan=False))
    print(file.getvalue())
