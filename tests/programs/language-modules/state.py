LOG: list[str] = []
LEVEL = 1


class Item:
    pass


def level() -> int:
    return LEVEL


print("state runs", __name__)
if __name__ == "__main__":
    print("not the entry")
else:
    LOG.append("state")
