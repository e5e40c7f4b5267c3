from tornado.speedups import websocket_mask


def step(index: int) -> None:
    websocket_mask(b"abcd", bytes(index % 600))
