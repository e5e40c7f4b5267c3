import bcj


def step(index: int) -> None:
    encoder = bcj.BCJEncoder()
    encoder.encode(bytes(index % 20)), encoder.flush()
