from postyp import Int8, UInt8, UInt32


def literals(byte: UInt8, count: int) -> None:
    print(count + 9223372036854775808)
    print(count * 10**30)
    print(123456789012345678901234567890123456789012345)
    small: Int8 = 128
    unsigned: UInt32 = -1
    print(byte + 256)
