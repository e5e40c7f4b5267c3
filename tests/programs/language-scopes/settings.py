level = 1
name = None
hits = 0
seen = {}


def hit(key: str) -> None:
    global hits
    hits += 1
    seen[key] = hits


def describe() -> str:
    return f"{level} {name} {hits}"
