"""The program's interpreted modules import its compiled ones."""

import legacy
from shop import rules, stock

item = stock.Item("nail", 5)
legacy.clear(item)
print(item, stock.sold, rules.label("f'{item} {currency}'", "bolt"))
