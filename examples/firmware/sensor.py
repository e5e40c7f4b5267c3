"""Filters a temperature sensor's readings: a median against spikes, then a moving average.

It asks the board how its converter was calibrated, and switches the board's lamp itself.
"""

import ctypes

WINDOW = 5
ALARM = 40.0
STEP = 1.0 / 4095.0  # these processors divide in software, which takes flash


class Calibration(ctypes.Structure):
    _fields_ = [("reference_millivolts", ctypes.c_uint16), ("offset", ctypes.c_int8)]


class Lamps(ctypes.Structure):
    _fields_ = [("alarm", ctypes.c_uint32, 1), ("running", ctypes.c_uint32, 1)]


_board = ctypes.CDLL("libboard.so")
_board.board_lamps.restype = ctypes.c_size_t

_calibration = Calibration()
_board.board_calibrate(ctypes.byref(_calibration))
_lamps = Lamps.from_address(_board.board_lamps())
_lamps.running = 1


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
        self.smooth = now if is_first else self.smooth + (now - self.smooth) * 0.5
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
    """For 10 mV a degree above 500 mV, and a 12-bit converter."""
    scaled: int = (reading + _calibration.offset) * _calibration.reference_millivolts
    return (scaled * STEP - 500) * 0.1


_filter = Filter()


def sample(reading: int) -> float:
    temperature = _filter.add(reading)
    _lamps.alarm = temperature > ALARM
    print(int(temperature * 1000), "millidegrees", "ALARM" if _lamps.alarm else "ok")
    return temperature


__all__ = ["sample"]
