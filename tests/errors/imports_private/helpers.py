def _secret() -> int:
    return 1


def reveal() -> int:
    return _secret()
