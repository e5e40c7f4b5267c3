"""Dates and times are Python's own on an extension's side, and the library's on the program's."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

import almanac

india = timezone(timedelta(hours=5, minutes=30), "IST")
moment = datetime(2024, 2, 29, 1, 2, 3, 4, india, fold=1)
for value in [moment, moment.date(), moment.timetz(), moment - datetime(2000, 1, 1, tzinfo=UTC), india, UTC]:
    print(almanac.describe(value), almanac.same(value) == value)

for zone in [None, UTC, india, timezone(timedelta(hours=-3))]:
    noon = almanac.noon(1999, zone)
    print(repr(noon + timedelta(days=1)), noon.tzinfo is UTC, noon == datetime(1999, 6, 21, 12, 0, 0, 5, zone))

loose = almanac.same(moment)
print([isinstance(loose, date), isinstance(loose, datetime), isinstance(loose, time), isinstance(loose, timedelta)])
print(isinstance(almanac.same(moment.date()), datetime), loose < moment + timedelta(1), moment - loose)
day: date = loose
print(repr(day))

foreign: tzinfo = almanac.zone()
try:
    print(datetime(2000, 1, 1, tzinfo=foreign).utcoffset())
except NotImplementedError as error:
    print(error)
