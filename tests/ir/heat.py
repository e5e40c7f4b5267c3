"""Each function is as hot as its hottest call."""


def subject_cold(n: int) -> int:
    return n ^ 1


def subject_once(n: int) -> int:
    return n ^ 2


def subject_repeated(n: int) -> int:
    return n ^ 3


for n in range(subject_once(1)):
    try:
        print(9 // subject_repeated(n))
    except ZeroDivisionError:
        print(subject_cold(n))
