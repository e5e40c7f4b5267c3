"""Patterns on the lines of logs. The arguments are a kind of work and a number of turns."""

import random
import re
import sys

ACCESS = re.compile(r'(\S+) \S+ (\S+) \[([^\]]+)\] "(\w+) (\S+) ([^"]*)" (\d{3}) (\d+|-) "([^"]*)"')
ADDRESS = re.compile(r"\b(?:\d{1,3}\.){3}\d{1,3}\b")
LEVEL = re.compile(r"\b(ERROR|WARNING|CRITICAL)\b")
LITERAL = re.compile("connection reset")
CASELESS = re.compile("connection reset", re.IGNORECASE)
PAIR = re.compile(r'(\w+)=("[^"]*"|\S+)')
MAIL = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+")
LAZY = re.compile(r"^(.*?) \[(.*?)\] (.*?): (.*)$")
NUMBER = re.compile(r"\d+")
GAP = re.compile(r"[\s,]+")
TOKEN = re.compile(r"(?P<number>\d+(?:\.\d+)?)|(?P<name>[A-Za-z_]\w*)|(?P<space>\s+)|(?P<mark>.)")

EVENTS = [
    "request served from the cache, nothing to do",
    "upstream closed early: connection reset by peer",
    "sent the daily report to ops.team@example.org",
    "the queue is long, starting another worker",
]


def address() -> str:
    return ".".join([str(random.randrange(256)) for _ in range(4)])


def access_line() -> str:
    return (
        f"{address()} - user{random.randrange(99)} [10/Oct/2026:13:55:{random.randrange(60):02} "
        f'+0000] "GET /api/v1/items/{random.randrange(10**6)}?full=1 HTTP/1.1" '
        f'{random.choice([200, 304, 404])} {random.randrange(9999)} "Mozilla/5.0 (X11; Linux)"'
    )


def service_line() -> str:
    level = random.choice(["DEBUG", "INFO", "INFO", "INFO", "WARNING", "ERROR"])
    return (
        f"2026-10-10 13:55:{random.randrange(60):02},{random.randrange(999):03} [{level}] "
        f"gateway.worker: {random.choice(EVENTS)} peer={address()} "
        f'took={random.randrange(500)}ms route="/items list"'
    )


def in_line(kind: int, line: str) -> int:
    match kind:
        case 0:
            return len(found[5]) if (found := ACCESS.match(line)) else 0
        case 1:
            return found.end() if (found := ADDRESS.search(line)) else 0
        case 2:
            return LEVEL.search(line) is not None
        case 3:
            return LITERAL.search(line) is not None
        case 4:
            return CASELESS.search(line) is not None
        case 5:
            return len(PAIR.findall(line))
        case 6:
            return len(found[4]) if (found := LAZY.match(line)) else 0
        case 7:
            return len(NUMBER.sub("N", line))
        case 8:
            return len(GAP.split(line))
        case 9:
            return sum(token.lastgroup == "name" for token in TOKEN.finditer(line))
        case _:
            return re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", line) is not None


def work(kind: str, turns: int) -> int:
    random.seed(1)
    lines = [access_line() if kind == "access" else service_line() for _ in range(2000)]
    if kind == "mail":
        text = "\n".join(lines)
        return sum(len(found[0]) for _ in range(turns) for found in MAIL.finditer(text))
    kinds = "access address level literal caseless pairs lazy replace split tokens uncompiled"
    number = kinds.split().index(kind)
    return sum(in_line(number, line) for _ in range(turns) for line in lines)


if __name__ == "__main__":
    print(work(sys.argv[1], int(sys.argv[2])))
