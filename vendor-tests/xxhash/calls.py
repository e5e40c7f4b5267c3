import xxhash


def step(index: int) -> None:
    xxhash.xxh3_128(str(index).encode()).intdigest(), xxhash.xxh32_hexdigest(b"a", seed=index)
