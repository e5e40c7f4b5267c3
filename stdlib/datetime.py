"""Dates, times and the spans between them."""

from _datetime.dates import date as date
from _datetime.gregorian import MAXYEAR as MAXYEAR
from _datetime.gregorian import MINYEAR as MINYEAR
from _datetime.moments import datetime as datetime
from _datetime.spans import timedelta as timedelta
from _datetime.times import time as time
from _datetime.zones import UTC as UTC
from _datetime.zones import timezone as timezone
from _datetime.zones import tzinfo as tzinfo
