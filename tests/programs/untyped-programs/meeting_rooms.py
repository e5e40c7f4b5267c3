import bisect
from collections import namedtuple
from typing import Optional

Meeting = namedtuple("Meeting", "start end title people")


def minutes(clock: str) -> int:
    hours, mins = map(int, clock.split(":"))
    return hours * 60 + mins


def clock(value):
    return "{:02d}:{:02d}".format(*divmod(value, 60))


class Room:
    def __init__(self, name: str, seats: int):
        self.name = name
        self.seats = seats
        self.bookings: list = []

    def fits(self, meeting):
        return meeting.people <= self.seats and not any(
            b.start < meeting.end and meeting.start < b.end for b in self.bookings
        )


def book(rooms: list, meeting: Meeting) -> Optional[Room]:
    room = min((r for r in rooms if r.fits(meeting)), key=lambda r: r.seats, default=None)
    if room:
        bisect.insort(room.bookings, meeting)
    return room


rooms = [Room("Oak", 12), Room("Birch", 4), Room("Elm", 6)]
requests = [
    ("10:00-11:30", "Planning", 10),
    ("09:00-09:15", "Stand-up", 6),
    ("10:30-11:00", "Interview", 3),
    ("11:00-12:00", "Budget", 8),
    ("08:30-10:00", "Design", 5),
    ("13:00-14:45", "Review", 4),
]
for span, title, people in requests:
    start, end = (minutes(part) for part in span.split("-"))
    if not book(rooms, Meeting(start, end, title, people)):
        print(f"No room for {title!r}")

for room in rooms:
    used = sum(m.end - m.start for m in room.bookings)
    print(f"{room.name} ({used / 480:.0%} used)")
    for m in room.bookings:
        print(f"  {clock(m.start)}-{clock(m.end)} {m.title}")
