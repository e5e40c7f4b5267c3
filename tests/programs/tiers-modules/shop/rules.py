from . import CURRENCY
from .stock import Item


def label(rule, name):
    return eval(rule, {"item": Item(name, count=3), "currency": CURRENCY})
