import heatshrink2


def step(index: int) -> None:
    packed = heatshrink2.compress(str(index).encode(), window_sz2=4, lookahead_sz2=3)
    heatshrink2.decompress(packed, window_sz2=4, lookahead_sz2=3)
