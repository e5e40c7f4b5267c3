from postyp import Float64


def total(values: list[Float64]) -> Float64:
    values.append(0.5)
    return sum(values) + 0.0


def halves(values: list[float]) -> list[Float64]:
    return [value / 2 for value in values]


plain: list[float] = [1.5]
mixed: list[float] = [1, 2.5]
print(total(plain), total(mixed), total(halves(mixed)), halves(halves([1])), plain, mixed)
