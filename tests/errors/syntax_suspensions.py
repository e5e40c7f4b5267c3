def items():
    yield [(yield) for _ in range(3)]


def leaves():
    for _ in range(3):
        try:
            pass
        except* ValueError:
            while True:
                break
            continue
        except* OSError:
            return
