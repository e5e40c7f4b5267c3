import lib


def report(function, *args):
    try:
        function(*args)
    except Exception as error:
        print(f"{type(error).__name__}: {error}")
    else:
        print("no error")


def run_threads():
    for _ in range(4):
        total = 0
        for turn in range(20000):
            try:
                total += lib.fdiv(100, turn % 3)
            except ZeroDivisionError:
                total += 1000
            total += lib.square(turn % 10) + lib.digits(turn % 20)
            lib.count("shared")
        try:
            lib.depth(1 << 40)
        except RecursionError:
            total += 1
        print(total)
    print(lib.count("shared"))


print(lib.fdiv(-7, 2), lib.divide(7, -2), f"{lib.exp(1):.12f}")
print(lib.malloc(1, 2, template=3), lib.negate(100))
print(f"{lib.narrow(-5, 65535, 0.5, 2**64 - 1, True):g} {lib.narrow(0, 0, 0, 0, False):g}")
report(lib.fdiv, 1, 0)
report(lib.square, 10)
report(lib.square, -1)
z = lib.rotate(1.5 - 2j)
print(f"{z.real:g} {z.imag:g}")
print(lib.shout("straße"))
print(1)
report(b"\xff".decode)
data = lib.reverse(b"a\0bc")
print(len(data), data[0], data[2])
split = lib.split("été", 1)
print(split.head)
print(len(split.tail))
print("{} {:g}".format(*lib.both(-7, 2)))

a, b = lib.Point(1.0, 2.0), lib.Point(4.0, 8.0)
half = lib.middle(a, b)
print(f"{half.x:g} {half.y:g}")
lib.push(a, b)
lib.push(b, b)
print(f"{a.x:g} {b.x:g}")
marker = lib.Marker(lib.Point(1.0, 2.0), "gate", 0)
for _ in range(2):
    report(lib.visit, marker, lib.Range(0, 1))
    print(f"{marker.at.y:g}", marker.hits, int(marker.label == "gate"))
lib.rename(marker)
print(marker.label)
lib.greet("C")
run_threads()
run_threads()
