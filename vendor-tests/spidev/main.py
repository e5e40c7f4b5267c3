# postc: slow
# postc: keeps
# It gives each instance a reference too many, and never releases a path.
"""Linux's SPI devices. No device is opened: this covers the type, its properties and its errors."""

from typing import Any

import spidev


def main() -> None:
    device: Any = spidev.SpiDev()
    print(spidev.__version__, type(device).__name__, device.fileno(), device.mode, device.max_speed_hz, device.cshigh)
    try:
        device.open_path("no/such/device")
    except OSError as error:
        print(type(error).__name__, error.errno)
    bad_values: list[Any] = ["fast", 9]
    for bad in bad_values:
        try:
            device.mode = bad
        except TypeError as error:
            print(error)
    bad_data: list[Any] = [[], 5, [1, 2]]
    for bad in bad_data:
        try:
            device.xfer2(bad)
        except (TypeError, OSError) as error:
            print(type(error).__name__, error if isinstance(error, TypeError) else "")
    with device as entered:
        print(entered is device, device.close())
