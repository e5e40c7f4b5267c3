# postc: not-on wasm32-wasi
"""Big ints cross the boundary, and survive on the stack of a thread that waits."""

import relay


def churn(depth: int) -> int:
    first, second = 3 ** (100 + depth), -(5 ** (100 + depth))
    total = 0
    if depth > 0:
        total = relay.on_thread(lambda: churn(depth - 1))
    for turn in range(30_000):
        total += 7**30 * turn
    return total + first * 2 + second


for number in (-1, 2**31, 2**32, -(2**63), 2**63, 0x6B1D5EED9E370002, -(10**40)):
    squared: int = relay.square(number)
    print(squared, squared == number * number)
try:
    text: int = relay.on_thread(lambda: "7")
    print(text + 1)
except TypeError:
    print("no int")
print(churn(3))
