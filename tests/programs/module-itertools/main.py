"""Every function of itertools, over short and empty inputs."""

import itertools
import operator
from itertools import chain, combinations, count, groupby, islice, permutations, product


def show(error: Exception) -> None:
    print(type(error).__name__, ascii(str(error)))


def is_odd(number: int) -> bool:
    return number % 2 == 1


def longer(text: str, number: int) -> str:
    return text + str(number)


def arrangements() -> None:
    for text in ["", "a", "ab", "abcd"]:
        for size in range(-1, 6):
            try:
                print(["".join(row) for row in permutations(text, size)])
            except Exception as error:
                show(error)
            try:
                print(list(combinations(text, size)))
            except Exception as error:
                show(error)
            try:
                print(list(itertools.combinations_with_replacement(text[:3], size)))
            except Exception as error:
                show(error)
            try:
                print(list(product(text[:2], repeat=size)))
            except Exception as error:
                show(error)
        print(list(permutations(text)), list(permutations(text, 2)), list(combinations(text, 3)))
        print([a + b for a, b in combinations(text, 2)], list(product(text)))
        print(list(product(text, range(2))), list(product([1.5], text, (True, False))))
    print(list(product("ab", "c", repeat=2)))


def slices() -> None:
    bounds: list[int | None] = [None, -2, -1, 0, 2, 5, 9]
    for stop in bounds:
        try:
            print(list(islice("abcdefg", stop)))
        except Exception as error:
            show(error)
        for start in bounds:
            for step in bounds[:5]:
                source = iter(range(8))
                try:
                    print(list(islice(source, start, stop, step)), list(source))
                except Exception as error:
                    show(error)


def streams(numbers: list[int]) -> None:
    print(list(chain(numbers, range(2), (7,))), list(chain.from_iterable([numbers, numbers])))
    print(list(itertools.accumulate(numbers)), list(itertools.accumulate(numbers, initial=10)))
    print(list(itertools.accumulate(numbers, operator.mul)), list(itertools.accumulate(numbers, max)))
    print(list(itertools.accumulate(numbers, longer, initial=">")))
    print(list(itertools.compress("abcdef", numbers)), list(itertools.filterfalse(None, numbers)))
    print(list(itertools.takewhile(is_odd, numbers)), list(itertools.dropwhile(is_odd, numbers)))
    print(list(itertools.filterfalse(is_odd, numbers)), list(itertools.pairwise(numbers)))
    print(list(itertools.starmap(longer, zip("xyz", numbers))))
    print(list(itertools.zip_longest(numbers, "ab")), list(itertools.zip_longest("a", numbers, [2.5], fillvalue=0)))
    print(list(islice(itertools.cycle(numbers), 9)), list(itertools.repeat("x", len(numbers) - 1)))
    print([(key, list(group)) for key, group in groupby(numbers)])
    print([(key, sum(group)) for key, group in groupby(numbers, key=is_odd)])
    print([list(group) for _, group in list(groupby(numbers))], [key for key, _ in groupby(numbers)])
    for size in range(4):
        try:
            print(list(itertools.batched(numbers, size)))
        except Exception as error:
            show(error)
    first, second = itertools.tee(iter(numbers))
    print(next(first, None), list(second), list(first), [list(t) for t in itertools.tee(numbers, 3)])


def main() -> None:
    arrangements()
    slices()
    streams([])
    streams([3])
    streams([1, 3, 0, 0, 4, 5, 5])
    serials = count(5)
    print(next(serials), next(serials), serials, count(1, 3), list(islice(count(0.5, 0.25), 3)))
    print(list(zip(count(), "ab")), itertools.repeat(1), itertools.repeat("a", 2))
    print(type(chain("a")), type(islice("a", 1)), type(product("a", "b")), type(filter(None, "a")))
    print(type(permutations("a", 2)).__name__, type(combinations("a", 1)).__module__)


if __name__ == "__main__":
    main()
