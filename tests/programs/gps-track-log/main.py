"""Turn a noisy NMEA byte stream into a summary of the trip."""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, astuple, dataclass
from enum import StrEnum, auto
from functools import cached_property, partial, reduce
from itertools import chain, starmap, tee

EARTH_M = 6_371_000.0


class Pace(StrEnum):
    STILL = auto()
    WALKING = auto()
    CYCLING = auto()


@dataclass(frozen=True)
class Fix:
    seconds: int
    lat: float
    lon: float
    _: KW_ONLY
    altitude: float | None = None


def xor(a: int, b: int) -> int:
    return a ^ b


def sentence(body: str) -> bytes:
    return f"${body}*{reduce(xor, body.encode('ascii'), 0):02X}\r\n".encode("ascii")


class Lines(Iterator[bytes]):
    """Reassemble lines from chunks of whatever size the serial port gives."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._pending = b""

    def __next__(self) -> bytes:
        while b"\r\n" not in self._pending:
            self._pending += next(self._chunks)
        line, self._pending = self._pending.split(b"\r\n", 1)
        return line


def degrees(text: str, hemisphere: str) -> float:
    whole, minutes = divmod(float(text), 100)
    return math.copysign(whole + minutes / 60, -1 if hemisphere in "SW" else 1)


def decode(line: bytes, *, rejects: list[str]) -> Fix | None:
    body, star, checksum = line[line.find(b"$") + 1 :].rpartition(b"*")
    try:
        if not star or reduce(xor, body) != int(checksum, 16):
            raise ValueError("checksum mismatch")
        match body.decode("ascii").split(","):
            case ["GPGGA", _, _, _, _, _, "0", *_]:
                rejects.append("no satellites")
            case ["GPGGA", clock, lat, ("N" | "S") as ns, lon, ew, _, height]:
                h, m, s = (int(clock[i : i + 2]) for i in (0, 2, 4))
                altitude = float(height) if height else None
                when = h * 3600 + m * 60 + s
                return Fix(when, degrees(lat, ns), degrees(lon, ew), altitude=altitude)
            case [kind, *fields]:
                rejects.append(f"{kind} with {len(fields)} fields")
    except UnicodeDecodeError as error:
        rejects.append(f"{error.reason} at {error.start}")
    except ValueError as error:
        rejects.append(str(error))
    return None


@dataclass
class Leg:
    start: Fix
    end: Fix

    @cached_property
    def metres(self) -> float:
        p, q = math.radians(self.start.lat), math.radians(self.end.lat)
        across = math.sin(math.radians(self.end.lon - self.start.lon) / 2)
        chord = math.sin((q - p) / 2) ** 2 + math.cos(p) * math.cos(q) * across**2
        return 2 * EARTH_M * math.asin(math.sqrt(chord))

    @property
    def speed(self) -> float:
        return self.metres / ((self.end.seconds - self.start.seconds) % 86_400)

    @property
    def heading(self) -> str:
        east = (self.end.lon - self.start.lon) * math.cos(math.radians(self.start.lat))
        angle = math.degrees(math.atan2(east, self.end.lat - self.start.lat))
        return "N NE E SE S SW W NW".split()[math.floor(angle / 45 + 0.5) % 8]

    def pace(self) -> Pace:
        return Pace.STILL if self.speed < 0.2 else Pace.WALKING if self.speed < 3 else Pace.CYCLING


def sparkline(values: Sequence[float], bars: str = "▁▂▃▄▅▆▇█") -> str:
    low, high = min(values), max(values)
    return "".join(bars[math.trunc((v - low) / (high - low) * (len(bars) - 1))] for v in values)


def recording() -> list[bytes]:
    lat, lon, good = 3352.1, 7039.5, []
    steps = [(0, 0), (3, 1), (4, -4), (0, 0), (-15, -20), (-22, 1), (-1, 30), (2, 2), (19, 0)]
    for i, (south, west) in enumerate(steps):
        lat, lon = lat + south / 100, lon + west / 100
        hours, minutes = divmod((23 * 60 + 56 + i) % 1440, 60)
        height = "" if i == 3 else 520 + (i * 37 % 11) * 1.5
        position = f"{lat:09.4f},S,{lon:010.4f},W"
        good.append(sentence(f"GPGGA,{hours:02}{minutes:02}07,{position},1,{height}"))
    bad = [
        sentence("GPGGA,235500,,,,,0,"), sentence("GPGSV,3,1,11"), good[1].replace(b"S", b"N"),
        b"$A\xe9*A8\r\n", b"$GP*zz\r\n", sentence("GPGGA,2359xx,1,N,2,E,1,3"),
    ]
    raw = b"\0\xfe" + b"".join(chain(bad[:2], good[:4], bad[2:], good[4:], [b"$GPG"]))
    return [raw[i : i + 13] for i in range(0, len(raw), 13)]


def main() -> None:
    rejects: list[str] = []
    fixes = filter(None, map(partial(decode, rejects=rejects), Lines(recording())))
    behind, ahead = tee(fixes)
    print("first fix", astuple(next(ahead)), "after", rejects)
    legs = list(starmap(Leg, zip(behind, ahead)))
    window: deque[float] = deque(maxlen=3)
    for leg in legs:
        window.append(leg.speed * 3.6)
        print(
            f"{leg.end.seconds:>5}s {leg.metres:7.1f} m {leg.heading:<2} {leg.pace():>8}"
            f" avg {sum(window) / len(window):5.2f} km/h alt {leg.end.altitude}"
        )
    totals = {p: round(sum(leg.metres for leg in legs if leg.pace() == p)) for p in Pace}
    print(totals, Pace("walking").upper(), "+".join(Pace))
    heights = [h for leg in legs if (h := leg.end.altitude) is not None]
    print("profile", sparkline(heights), f"{max(heights) - min(heights):.2e}")
    print("last", legs[-1].end)
    for number, reason in enumerate(rejects):
        print("reject", number, reason)


if __name__ == "__main__":
    main()
