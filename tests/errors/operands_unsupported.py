class Point:
    pass
# postc: flags --standard

def operators(count: int, name: str, limit: int | None, point: Point) -> None:
    print(name + count)
    print(limit + 1)
    print(name < count)
    print(-name)
    print(point < point)
    print(1.5 & count)
    print(count in name)


def protocols(count: int, name: str, pair: tuple[int, str], point: Point) -> None:
    print(count[0])
    print(name["a"])
    print(pair[2])
    name[0] = "a"
    count()
    print(len(point))
    for item in count:
        print(item)
    with point:
        pass
    first, second, third = pair


def inside_the_library(points: list[Point], names: list[str]) -> None:
    points.sort()
    print(sum(names))
    print({names: 1})


def any_member(value: bool | int | float | bytes) -> None:
    print(value - 1)
