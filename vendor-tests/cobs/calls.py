import cobs.cobs._cobs_ext as cobs


def step(index: int) -> None:
    cobs.decode(cobs.encode(bytearray(index % 600)))
    try:
        cobs.decode(b"\x00")
    except cobs.DecodeError:
        pass
