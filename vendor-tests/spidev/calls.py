import spidev


def step(index: int) -> None:
    device = spidev.SpiDev()
    try:
        device.mode = str(index)
    except TypeError:
        pass
