"""A postyp annotation, which CPython ignores, gives a value its width."""

from postyp import Float16, Float32, Int8, Int16, UInt8, UInt32, UInt64


def main() -> None:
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
