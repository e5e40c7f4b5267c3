import ring.first

from .first import BASE

DOUBLE = [2 * value for value in BASE]


def pong(n: int) -> list[str]:
    return [f"pong {ring.first.LIMIT}"] + ring.first.ping(n)
