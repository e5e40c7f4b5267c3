"""Configuration held in `Any`, and one container under several types."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict, cast


class Server(TypedDict):
    host: str
    port: int


@dataclass
class Event:
    name: str
    payload: dict[str, Any] = field(default_factory=dict)


def merge(base: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in extra.items():
        if key in result and isinstance(result[key], dict) and isinstance(value, dict):
            result[key] = merge(result[key], value)
        else:
            result[key] = value
    return result


def lookup(data: Any, path: str, default: Any = None) -> Any:
    for part in path.split("."):
        if isinstance(data, Mapping) and part in data:
            data = data[part]
        elif isinstance(data, list) and part.isdigit():
            data = data[int(part)]
        else:
            return default
    return data


def dumps(value: Any) -> str:
    match value:
        case None:
            return "null"
        case True | False:
            return str(value).lower()
        case int() | float():
            return repr(value)
        case str(text):
            return '"' + text + '"'
        case {"secret": _, **rest}:
            return dumps(rest)
        case dict():
            return "{" + ", ".join(f"{dumps(k)}: {dumps(v)}" for k, v in value.items()) + "}"
        case [*items]:
            return "[" + ", ".join(map(dumps, items)) + "]"
    raise TypeError(f"cannot write {type(value).__name__}")


def total(rows: Sequence[Mapping[str, Any]]) -> float:
    return sum(row["price"] * row.get("count", 1) for row in rows)


def sharing() -> None:
    config: dict[str, Any] = {"hosts": ["a"], "ports": [], "mixed": ["a"], "limits": {"cpu": 1}, "tags": {"x"}}
    hosts: list[str] = config["hosts"]
    hosts.append("b")
    config["hosts"].insert(0, "c")
    config["hosts"].sort(key=lambda name: -ord(name))
    config["mixed"].append(3)
    ports: list[int] = config["ports"]
    ports += [80, 443]
    config["ports"] *= 2
    limits: dict[str, int] = config["limits"]
    for n in range(12):
        config["limits"][f"n{n}"] = n
    limits.clear()
    config["limits"]["memory"] = 2
    tags: set[str] = config["tags"]
    config["tags"].update("yz")
    print(config["mixed"], hosts, ports, limits, sorted(tags), hosts is config["hosts"])
    for n in range(100_000):
        again: list[int] = config["ports"]
        again.append(n)
    print(len(ports), sum(config["ports"]))
    anything: list[Any] = [1, 2]
    numbers: list[int] = anything
    anything.extend([3, 4, 5])
    anything.reverse()
    del anything[1]
    anything[:1] = [7, 8]
    numbers[0] += 1
    print(anything, numbers, anything.copy() + ["s"], tuple(anything), anything.pop(0))
    inferred, empty = ["x"], []
    config["inferred"], config["empty"] = inferred, empty
    config["inferred"].append(1.5)
    config["empty"].append(None)
    config["limits"] = {"a": 1}
    config["limits"][2] = "b"
    print(inferred, empty, config["limits"])
    counts: dict[str, int] = {"a": 1}
    event = Event("seen", counts)
    event.payload["b"] = 2
    print(counts, event, event.payload == {"a": 1, "b": 2})
    groups: defaultdict[str, list[int]] = defaultdict(list)
    loose: dict[str, Any] = groups
    loose["new"].append(1)
    config["tally"] = Counter("abca")
    print(groups["new"], config["tally"]["z"], config["tally"].most_common(1), type(config["tally"]).__name__)
    config["server"] = {"host": "h", "port": 1}
    server = cast(Server, config["server"])
    server["port"] += 1
    print(config["server"])


def main() -> None:
    defaults: dict[str, Any] = {"debug": False, "db": {"host": "localhost", "port": 5432, "ratio": 3}, "paths": ["/a"]}
    config = merge(defaults, {"db": {"port": 1, "secret": "s"}, "name": None, "size": (3, 4.5)})
    print(dumps(config))
    print(lookup(config, "db.port") + 1, lookup(config, "paths.0").upper(), lookup(config, "x.y", []))
    ratio: float = config["db"]["ratio"]
    level: int = config["debug"]
    size: tuple[int, float] = config["size"]
    width, height = config["size"]
    print(ratio, level, size, width * height, f"{height:.2f} {width:>3} {config['db']['host']!r}")
    rows: list[dict[str, Any]] = [{"price": 0.1, "count": 3, "id": "b"}, {"price": 2, "id": "a"}]
    print(total(rows), sorted(rows, key=lambda row: row["id"])[0], max(row["price"] for row in rows))
    sharing()


main()


def pairs_of(table: dict[str, Any]) -> None:
    print(list(table.items()), list(table.values()))


declared: dict[str, str] = {"a": "b"}
pairs_of(declared)
pairs_of(OrderedDict(z=1))
