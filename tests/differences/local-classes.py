def make() -> object:
    class Token:
        pass

    return Token()


print(type(make()) is type(make()))
