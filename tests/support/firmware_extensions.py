"""Takes the firmware's place for its sensor.py, and frames each reading with two C extensions."""

import cobs.cobs._cobs_ext as cobs
import mmh3


def sample(reading: int) -> None:
    body = reading.to_bytes(2, "little")
    check: int = mmh3.hash(body, seed=7, signed=False)
    frame: bytes = cobs.encode(body + check.to_bytes(4, "little"))
    hasher = mmh3.mmh3_x64_128(frame)
    print(frame.hex(), cobs.decode(frame)[:2] == body, hasher.uintdigest())
    try:
        cobs.decode(frame[: reading % 7])
    except cobs.DecodeError as error:
        raise ValueError(str(error)) from None
