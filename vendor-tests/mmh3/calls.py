import mmh3


def step(index: int) -> None:
    mmh3.hash128(str(index), seed=1), mmh3.mmh3_32(b"a").copy().digest()
    try:
        mmh3.hash("a", -1)
    except ValueError:
        pass
