"""Reading and writing a file of CSV. The arguments are a kind of work and a number of turns."""

import csv
import random
import sys

NAMES = ["id", "time", "site", "sensor", "value", "unit", "state", "note"]
NOTES = ["checked", "within its limits", "", "replaced in May"]
QUOTED_NOTES = ['the "old" pump, hall 2', "drifts, see the log", "two lines\nof notes"]
FILE = "table.csv"

type Row = tuple[int, str, str, str, float, str, str, str]


def record(number: int, notes: list[str]) -> Row:
    time = f"2026-10-{1 + number % 28:02}T13:{number % 60:02}:00"
    site, value = random.choice(["Lyon", "Porto", "Tampere"]), round(random.uniform(0, 500), 2)
    return number, time, site, f"sensor-{number % 300}", value, "kPa", "ok", random.choice(notes)


def write(rows: list[Row], quotes_all: bool) -> int:
    with open(FILE, "w", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL if quotes_all else csv.QUOTE_MINIMAL)
        writer.writerow(NAMES)
        writer.writerows(rows)
        return file.tell()


def write_dicts(rows: list[dict[str, str]]) -> int:
    with open(FILE, "w", newline="") as file:
        writer = csv.DictWriter(file, NAMES)
        writer.writeheader()
        writer.writerows(rows)
        return file.tell()


def read() -> int:
    with open(FILE, newline="") as file:
        return sum(len(row[7]) for row in csv.reader(file))


def read_dicts() -> int:
    with open(FILE, newline="") as file:
        return sum(len(row["note"]) for row in csv.DictReader(file))


def work(kind: str, turns: int) -> int:
    random.seed(1)
    is_quoted = kind == "read-quoted"
    rows = [record(number, QUOTED_NOTES if is_quoted else NOTES) for number in range(5000)]
    write(rows, is_quoted)
    match kind:
        case "write":
            return sum(write(rows, False) for _ in range(turns))
        case "write-dicts":
            dicts = [dict(zip(NAMES, map(str, row), strict=True)) for row in rows]
            return sum(write_dicts(dicts) for _ in range(turns))
        case "read-dicts":
            return sum(read_dicts() for _ in range(turns))
        case _:
            return sum(read() for _ in range(turns))


if __name__ == "__main__":
    print(work(sys.argv[1], int(sys.argv[2])))
