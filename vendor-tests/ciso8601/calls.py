import ciso8601


def step(index: int) -> None:
    at = ciso8601.parse_datetime(f"{1000 + index % 999}-12-05T12:30:45.5-05:30")
    (at - at).total_seconds(), at.isoformat()
    try:
        ciso8601.parse_datetime("2014-13")
    except ValueError:
        pass
