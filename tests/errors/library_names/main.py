import shapes


def area(side: float) -> float:
    return shapes.area(side, side)
