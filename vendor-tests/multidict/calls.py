from multidict._multidict import CIMultiDict, istr


def step(index: int) -> None:
    headers = CIMultiDict([("A", index)], b="x")
    headers.add(istr("a"), 1)
    headers.getall("A"), list(headers.items()), repr(headers)
