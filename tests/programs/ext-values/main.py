"""Native values cross to an extension and back, and changes to arguments are kept."""

import values
from postyp import Float32, Int16, UInt8


def round_trips() -> None:
    least: int = values.echo(-9223372036854775807 - 1)
    truth: bool = values.echo(True)
    ratio: float = values.echo(0.1)
    byte: UInt8 = values.echo(255)
    short: Int16 = values.echo(-300)
    single: Float32 = values.echo(0.5)
    print(least, truth, ratio, byte, short, single)
    nothing: str | None = values.echo(None)
    mixed: list[int | bool | float | str] = values.echo([1, True, 1.0, "1"])
    record: tuple[int, str, tuple[float, ...]] = values.echo((1, "b", (2.5, 3.5)))
    boxed: list[object] = values.echo([None, 1, "s", b"b", [2], {"k": 3}])
    print(nothing, mixed, record, boxed)
    lone: str = values.echo("a" + chr(0xD800) + "b")
    print(ascii(lone))


def main() -> None:
    round_trips()
    for text in ["", "plain", "café", "日本語", "a🙂b"]:
        backwards, kind = values.reverse(text)
        print(backwards, kind, backwards == text[::-1])
    print(values.without_zeros(b"\0a\0\0bc"), values.without_zeros(b"\0"))
    groups = values.group_by_length(["to", "be", "or", "not", "é"])
    print(groups, groups[2][-1].upper())
    print(sorted(values.distinct([3, 1, 3, 2])))

    table = {"a": 1.5}
    values.mark(table)
    print(table, values.pairs(table))
    numbers = [3, 1, 2]
    try:
        values.sort_and_fail(numbers)
    except RuntimeError as e:
        print(e, numbers)
    data = bytearray(b"quiet")
    values.shout(data)
    print(data)

    inner = [1]
    outer = [inner]
    values.echo(outer)
    inner.append(2)
    print(outer)


if __name__ == "__main__":
    main()
