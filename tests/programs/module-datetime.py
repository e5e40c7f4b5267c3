"""`datetime` and `strptime`, on seeded dates, spans and texts."""

import copy
import random
import sys
import time as clock
import zlib
from datetime import MAXYEAR, UTC, date, datetime, time, timedelta, timezone, tzinfo

ZONES = [None, None, UTC, timezone(timedelta(hours=-5), "EST"), timezone(timedelta(minutes=330))]
ZONES.append(timezone(-timedelta(seconds=7, microseconds=20)))
FORMATS = ["%Y-%m-%d %H:%M:%S.%f%z", "%d/%b/%Y:%H:%M:%S %z", "%A %B %d %y %I%p", "%c", "%x %X"]
FORMATS += ["%G-W%V-%u", "%Y %U %w", "%Y %W %a", "%Y.%j (%%)", "%m%d", "%H%M%S", "%d %Z", "%V %Y %q"]


class Eastern(tzinfo):
    """Summer time from April to October, with an hour that comes twice."""

    def utcoffset(self, dt):
        return timedelta(hours=-5) + self.dst(dt)

    def dst(self, dt):
        if dt is None:
            return timedelta()
        end = datetime(dt.year, 11, 1, 2 - dt.fold)
        return timedelta(hours=datetime(dt.year, 4, 1) <= dt.replace(tzinfo=None) < end)

    def tzname(self, dt):
        return "EDT" if self.dst(dt) else "EST"


def attempt(compute):
    try:
        return repr(compute())
    except (ValueError, OverflowError, TypeError, ZeroDivisionError) as error:
        return f"{type(error).__name__}: {error}"


def moment(dice):
    year = dice.choice([dice.randint(1000, MAXYEAR), dice.randint(1960, 2040), 2000, MAXYEAR])
    day = date(year, 1, 1) + timedelta(dice.choice([0, 2, 59, 364, dice.randrange(365)]))
    parts = dice.randrange(24), dice.randrange(60), dice.choice([0, 59]), dice.choice([0, 500, 999999])
    return datetime.combine(day, time(*parts), dice.choice(ZONES))


def span(dice):
    if dice.random() < 0.5:
        return timedelta(dice.randint(-400, 400), dice.randrange(-9, 90000), dice.randrange(3))
    return timedelta(hours=dice.uniform(-30, 30), microseconds=dice.randrange(-5, 5) / 2, weeks=0.1)


def spans(seed):
    dice = random.Random(seed + sum(map(int, sys.argv[1:])))
    a, b, factor = span(dice), span(dice), dice.choice([0, 3, -7, 10**9])
    scale = dice.uniform(-3, 3)
    results = [attempt(lambda: (a * factor, a / factor, a // factor)), str(a), f"{a.total_seconds()}"]
    return f"{results} {(a + b, a - b, -a, abs(a), scale * a, a / scale, a / b, divmod(a, b), a < b)}"


def moments(seed):
    dice = random.Random(seed + sum(map(int, sys.argv[1:])))
    a, b, gap = moment(dice), moment(dice), span(dice)
    day, zone = a.date(), dice.choice(ZONES[2:])
    results = [
        attempt(lambda: (a + gap, a - gap, day + gap, day - gap, day - b.date())),
        attempt(lambda: (a - b, a < b, a.timetz() >= b.timetz())),
        attempt(lambda: (a.astimezone(zone), a.astimezone(zone) == a, a.utctimetuple())),
        attempt(lambda: datetime.fromtimestamp(a.timestamp(), zone)),
        attempt(lambda: a.replace(day=dice.randint(27, 32), minute=dice.choice([0, 60]), tzinfo=None)),
        attempt(lambda: date.fromisocalendar(a.year, dice.randint(51, 54), dice.randint(1, 8))),
    ]
    texts = a.isoformat(), a.isoformat(" ", "milliseconds"), str(a.timetz()), a.ctime(), f"{day:%e%f%z}"
    facts = a.isocalendar(), a.weekday(), a.toordinal(), a.timetuple(), a == b, a.tzname(), a.timetz()
    return f"{a!r} {results} {texts} {facts} {a:%Z %:z %j}"


def damaged(text, dice):
    at = dice.randrange(len(text) + 1)
    change = dice.choice(["", "", "0", "9", "-", ":", "W", "T", " ", "é", "+", "Z"])
    return text if dice.random() < 0.4 else text[:at] + change + text[at + dice.randrange(2) :]


def parsing(seed):
    dice = random.Random(seed + sum(map(int, sys.argv[1:])))
    a, form = moment(dice), dice.choice(FORMATS)
    text = damaged(a.strftime(form), dice)
    day = a.strftime(dice.choice(["%Y-%m-%d", "%Y%m%d", "%G-W%V-%u", "%GW%V%u", "%G-W%V"]))
    hour = a.strftime(dice.choice(["%H", "%H:%M%:z", "%H%M%S%z", "%H:%M:%S.%f%:z", "%H:%M:%S,%f7Z"]))
    results = [
        attempt(lambda: datetime.strptime(text, form)),
        attempt(lambda: clock.strptime(text, form)),
        attempt(lambda: date.fromisoformat(damaged(day, dice).replace("0000-W", "0001-W").replace("0000W", "0001W"))),
        attempt(lambda: time.fromisoformat(hour)),
        attempt(lambda: datetime.fromisoformat(f"{damaged(day, dice).replace('0000', '0001')}T{hour}")),
        attempt(lambda: datetime.fromisoformat(f"{day} {hour[: dice.randrange(9)]}x")),
    ]
    return f"{text!r} {form!r} {results}"


def sweep(kind, seeds):
    for start in seeds[::100]:
        lines = [kind(seed) for seed in range(start, start + 100)]
        print(start, zlib.crc32("\n".join(lines).encode()))


def usual():
    twice = datetime(2023, 11, 1, 1, 30, tzinfo=Eastern())
    print(twice, twice.replace(fold=1), twice.tzname(), twice == twice.astimezone(UTC), f"{twice:%Z}")
    print(datetime(2023, 7, 1, tzinfo=UTC).astimezone(Eastern()), twice.replace(fold=1).timestamp())
    mixed: list[date] = [date(2024, 2, 29), datetime(2024, 2, 29, 12)]
    print(mixed, [str(each + timedelta(1)) for each in mixed], mixed[0] == mixed[1], len(set(mixed)))
    print(attempt(lambda: mixed[0] < mixed[1]), [each.isoformat() for each in mixed])
    print(date.max, datetime.min, time.max, timedelta.max, timedelta.min, timezone.min, repr(UTC))
    print(attempt(lambda: timedelta.max * 2), attempt(lambda: timezone(timedelta(1))), bool(timedelta()))
    year, week, _ = date(2021, 1, 3).isocalendar()
    print(year, week, copy.deepcopy(mixed), sum([timedelta(1)] * 3, timedelta()), date.fromordinal(1))
    print(abs(datetime.now().timestamp() - clock.time()) < 60, date.today() <= datetime.now().date())
    print(datetime.fromtimestamp(1e9), datetime.fromtimestamp(-1.5, UTC), datetime(2001, 1, 1).astimezone())


sweep(spans, range(1000))
sweep(moments, range(2000))
sweep(parsing, range(3000))
usual()
spread = {"minutes": 1.5, "days": 2}
print(timedelta(**spread), timedelta(**{"hours": 3}))
