"""Filters a temperature sensor's readings: a median against spikes, then a moving average."""

WINDOW = 5
ALARM = 40.0


class Filter:
    def __init__(self) -> None:
        self.recent: list[int] = []
        self.smooth = 0.0

    def add(self, reading: int) -> float:
        if not 0 < reading < 4095:
            raise ValueError("the sensor is open or shorted")
        is_first = not self.recent
        if len(self.recent) == WINDOW:
            self.recent.pop(0)
        self.recent.append(reading)
        now = celsius(median(self.recent))
        self.smooth = now if is_first else self.smooth + (now - self.smooth) / 2
        return self.smooth


def median(readings: list[int]) -> int:
    best = 4095
    for candidate in readings:
        below = 0
        for other in readings:
            below += other <= candidate
        if 2 * below > len(readings) and candidate < best:
            best = candidate
    return best


def celsius(reading: int) -> float:
    """For 10 mV a degree above 500 mV, and a 12-bit converter with a 1.5 V reference."""
    return (reading * 1.5 / 4095 - 0.5) * 100


_filter = Filter()


def sample(reading: int) -> float:
    temperature = _filter.add(reading)
    print(int(temperature * 1000), "millidegrees", "ALARM" if temperature > ALARM else "ok")
    return temperature


__all__ = ["sample"]
