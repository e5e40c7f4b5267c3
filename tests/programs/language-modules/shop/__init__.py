# ruff: noqa: E402
print("shop starts")

from shop.prices import price as price
from state import LOG

TAX = 0.25
LOG.append(__name__)
