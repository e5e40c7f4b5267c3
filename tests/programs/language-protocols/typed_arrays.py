import copy
from array import array

grid = array("d", [0]) * 3
grid[1] = 2
grid[-1] += 0.1
single = array("f", grid)
print(grid, single, grid == single, grid[:2] == single[:2], sum(grid), list(reversed(single)), array("b"))
pixels = array("B", b"ab") + array("B", range(3))
pixels[0:1] = pixels[2:]
pixels.extend([True, 255])
del pixels[0]
print(pixels, pixels.pop(), pixels.index(98), pixels.count(1), 2 in pixels, bytes(pixels), copy.copy(pixels), pixels < pixels * 2)
for code in "bBhHiIlLqQfd":
    numbers = array(code, [1, 100])
    numbers.byteswap()
    print(numbers.itemsize, numbers.tobytes().hex(), array(code, numbers.tobytes()).tolist())
    for bits in (7, 8, 15, 16, 31, 32, 63, 64):
        for value in (1 << bits, -(1 << bits) - 1):
            try:
                numbers.append(value)
            except OverflowError as error:
                print(code, value, error)
for attempt in (lambda: pixels[9], lambda: pixels.remove(7), lambda: pixels.append(1.5), lambda: array("x"), lambda: array("i").pop(), lambda: pixels.extend(array("i"))):
    try:
        attempt()
    except (IndexError, ValueError, TypeError) as error:
        print(repr(error))
