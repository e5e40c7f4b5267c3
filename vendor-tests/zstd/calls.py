import zstd


def step(index: int) -> None:
    zstd.decompress(zstd.compress(str(index).encode(), 1, 1))
