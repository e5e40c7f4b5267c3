import spidev

# The extension gives each instance a reference too many, so none is ever freed.
DEVICE = spidev.SpiDev()


def step(index: int) -> None:
    try:
        DEVICE.mode = str(index)
    except TypeError:
        pass
