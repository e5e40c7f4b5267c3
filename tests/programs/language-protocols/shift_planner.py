from collections import namedtuple
from enum import IntEnum
from itertools import groupby
from operator import itemgetter
import heapq


class Day(IntEnum):
    MON = 0
    TUE = 1
    WED = 2
    THU = 3
    FRI = 4


Shift = namedtuple("Shift", ["day", "start", "end", "skill"])

STAFF = [
    {"name": "Ivy", "skills": {"till", "stock"}, "max_hours": 20, "off": [Day.WED]},
    {"name": "Jon", "skills": {"till"}, "max_hours": 12.5, "off": []},
    {"name": "Kai", "skills": {"stock", "bakery"}, "max_hours": 30, "off": [Day.MON, Day.FRI]},
]


def minutes(text: str) -> int:
    hours, mins = map(int, text.split(":"))
    return hours * 60 + mins


def clock(total: int) -> str:
    return "%02d:%02d" % divmod(total, 60)


def demand():
    for day in Day:
        yield Shift(day, minutes("09:00"), minutes("13:30"), "till")
        yield Shift(day, minutes("12:00"), minutes("16:00"), "stock")
        if day % 2 == 0:
            yield Shift(day, minutes("05:30"), minutes("09:00"), "bakery")


def overlaps(a: Shift, b: Shift) -> bool:
    return a.day == b.day and a.start < b.end and b.start < a.end


def plan(shifts, staff):
    rota = {person["name"]: [] for person in staff}
    hours = dict.fromkeys(rota, 0)
    unfilled = []
    for shift in sorted(shifts):
        length = (shift.end - shift.start) / 60
        candidates = []
        for person in staff:
            name = person["name"]
            if (shift.skill in person["skills"] and shift.day not in person["off"]
                    and hours[name] + length <= person["max_hours"]
                    and not any(overlaps(shift, s) for s in rota[name])):
                heapq.heappush(candidates, (hours[name] / person["max_hours"], name))
        if candidates:
            _, name = heapq.heappop(candidates)
            rota[name].append(shift)
            hours[name] += length
        else:
            unfilled.append(shift)
    return rota, hours, unfilled


def main():
    rota, hours, unfilled = plan(demand(), STAFF)
    rows = sorted((s.day, s.start, s.end, name, s.skill) for name, shifts in rota.items() for s in shifts)
    for day, group in groupby(rows, key=itemgetter(0)):
        print(day.name.title(), "; ".join(f"{clock(a)}-{clock(b)} {who}/{what}" for _, a, b, who, what in group))
    print(hours, "busiest:", max(hours, key=hours.get))
    for shift in unfilled:
        print("unfilled", shift._replace(start=clock(shift.start), end=clock(shift.end)))


if __name__ == "__main__":
    main()
