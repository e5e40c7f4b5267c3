import state

state.LOG.append(__name__)


def price(count: int) -> int:
    return count * 3
