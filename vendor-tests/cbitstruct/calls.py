import cbitstruct


def step(index: int) -> None:
    cbitstruct.unpack("u20t8", cbitstruct.pack("u20t8", index % 1000, "a"))
    cbitstruct.pack_into("u8", bytearray(2), 3, 7)
