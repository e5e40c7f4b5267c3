def measure(value, strict):
    return len(value.strip()) if strict else 0


def double(value, strict):
    return value * 2


for handler in [double, measure]:
    try:
        print(handler(21, False))
    except TypeError:
        print("not for this type")
