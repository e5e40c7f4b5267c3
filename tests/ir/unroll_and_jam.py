"""The inner sum is computed for several turns of the outer loop at once."""


def subject(size: int) -> float:
    largest = 0.0
    for row in range(size):
        total = 0.0
        for column in range(size):
            total += float(row ^ column)
        if total > largest:
            largest = total
    return largest


for n in range(3):
    print(subject(n))
