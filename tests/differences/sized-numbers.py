"""A postyp annotation, which CPython ignores, gives a value its width."""

from postyp import Float16, Float32, Float64, Int8, Int16, UInt8, UInt32, UInt64


def first(rows: list[list[Float64]], scale: Float64) -> Float64:
    rows[0].append(2)
    print(rows, scale)
    return 0


def main() -> None:
    rows: list[list[Float64]] = [[0] * 2 for _ in range(2)]
    rows[1][0] = 1
    print(first(rows, 3))

    small: Int8 = 100
    byte: UInt8 = 200
    word: UInt32 = 0
    wide: UInt64 = 0xFFFFFFFFFFFFFFFF
    print(small + small, byte + 100, word - 1, wide + 1)

    middle: Int16 = 30000
    print(small * byte, middle + small * 2, byte * len("ab"), sum([byte, byte]))

    single: Float32 = 0.1
    half: Float16 = 2049.0
    print(float(single), half, float(single * middle), type(small).__name__)

    cast: UInt8 = len("a" * 300)
    print(cast)


if __name__ == "__main__":
    main()
