"""Shallow and deep copies."""

from _copying import Copies, deep, resumed, shallow


class Error(Exception):
    pass


error = Error


def copy[T](x: T) -> T:
    return shallow(x)


def deepcopy[T, M](x: T, memo: M = None) -> T:
    return deep(x, Copies() if memo is None else resumed(memo))
