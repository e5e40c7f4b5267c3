"""A list that is made where refinement does not reach, so that displays hold `Any`."""


def gen(n):
    row = [1]
    for i in range(n): yield row
def collect():
    out = [["a", 1]]
    for r in gen(2): out.append(r)
    out[1].append("z")
    return out
print(collect())
