import io
import statistics as st
from itertools import accumulate, groupby, islice, pairwise, tee

RAW = """date,station,temp,rain,wind
2024-01-30,Oslo,-3.5,0,NE
2024-01-31,Oslo,,2.5,N
2024-02-01,Oslo,-1,7,
2024-02-02,Oslo,0.5,1.2,SW
2024-01-30,Rome,11,0,S
2024-01-31,Rome,12.5,n/a,S
2024-02-01,Rome,14,0,SE
2024-02-02,Rome,9.5,18,W
"""


def number(text):
    try:
        return float(text) if "." in text else int(text)
    except ValueError:
        return None


CONVERTERS = {"date": lambda s: tuple(int(p) for p in s.split("-")), "temp": number, "rain": number}


def read(stream):
    header = next(stream).rstrip().split(",")
    for line in stream:
        cells = line.rstrip("\n").split(",")
        yield {k: CONVERTERS.get(k, str)(v) for k, v in zip(header, cells, strict=True)}


def column(rows, name):
    return [row[name] for row in rows if row[name] is not None]


def interpolate(values):
    filled = values[:]
    for i, v in enumerate(values):
        if v is None:
            filled[i] = st.mean(x for x in values[max(i - 1, 0):i + 2] if x is not None)
    return filled


def windows(values, n):
    return zip(*(islice(it, i, None) for i, it in enumerate(tee(values, n))))


def spark(values, ticks="_.-^"):
    low, high = min(values), max(values)
    return "".join(ticks[int((v - low) / (high - low) * (len(ticks) - 1))] for v in values)


def table(rows, headers):
    cells = [headers] + [[f"{c:.1f}" if isinstance(c, float) else str(c) for c in row] for row in rows]
    widths = [max(map(len, col)) for col in zip(*cells)]
    for row in cells:
        print("  ".join(c.rjust(w) for c, w in zip(row, widths)))


rows = list(read(io.StringIO(RAW)))
summary = []
for station, group in groupby(rows, key=lambda r: r["station"]):
    group = list(group)
    temps = interpolate([r["temp"] for r in group])
    rain = column(group, "rain")
    summary.append([station, len(group), st.mean(temps), st.stdev(temps), sum(rain), spark(temps)])
    print(station, "smoothed", [round(sum(w) / 2, 2) for w in windows(temps, 2)],
          "jump", max(abs(b - a) for a, b in pairwise(temps)), "rain", list(accumulate(rain)))
table(summary, ["station", "n", "mean", "sd", "rain", "trend"])
by_month = {}
for row in rows:
    year, month, _ = row["date"]
    by_month.setdefault(f"{year}-{month:02d}", []).append(row)
print({month: st.median(column(rs, "temp")) for month, rs in by_month.items()})
print(st.mode(r["wind"] for r in rows if r["wind"]))
