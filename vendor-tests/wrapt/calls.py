import wrapt


def double(number: int) -> int:
    return 2 * number


def step(index: int) -> None:
    wrapt.BaseObjectProxy(index) + wrapt.CallableObjectProxy(double)(index)
