"""Reading and writing JSON. The arguments are a kind of work and a number of turns."""

import json
import random
import sys
from typing import Any, TypedDict

WORDS = "the pump in hall two was serviced and runs within its limits again since noon".split()


class Place(TypedDict):
    lat: float
    lon: float


class Device(TypedDict):
    id: int
    name: str
    online: bool
    owner: str | None
    tags: list[str]
    place: Place
    readings: list[int]


def device(number: int) -> dict[str, Any]:
    return {
        "id": 100_000 + number,
        "name": f"sensor-{random.choice(WORDS)}-{number}",
        "online": random.random() < 0.8,
        "owner": None if number % 5 == 0 else f"user{number % 97}@example.org",
        "tags": random.sample(WORDS, 3),
        "place": {"lat": round(random.uniform(-90, 90), 5), "lon": round(random.random(), 5)},
        "readings": [random.randrange(4096) for _ in range(6)],
    }


def paragraph() -> str:
    lines = [" ".join(random.choices(WORDS, k=14)) for _ in range(6)]
    return '"Status" at the café:\n' + "\n".join(lines)


def document(subject: str) -> Any:
    match subject:
        case "numbers":
            return [[random.uniform(-180, 180), random.uniform(-90, 90)] for _ in range(10_000)]
        case "prose":
            return [paragraph() for _ in range(2000)]
        case "message":
            return device(1)
        case _:
            return [device(number) for number in range(2000)]


def work(kind: str, turns: int) -> int:
    random.seed(1)
    value = document(kind.partition("-")[2])
    text, total = json.dumps(value), 0
    for _ in range(turns):
        if kind == "load-typed":
            devices: list[Device] = json.loads(text)
            total += devices[-1]["readings"][0]
        elif kind.startswith("load"):
            total += len(json.loads(text))
        else:
            total += len(json.dumps(value))
    return total


if __name__ == "__main__":
    print(work(sys.argv[1], int(sys.argv[2])))
