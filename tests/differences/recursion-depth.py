"""The size of the stack limits recursion, not a count of 1,000 calls."""


def depth(levels: int) -> int:
    return 0 if levels == 0 else depth(levels - 1) + 1


for levels in [5_000, 10**9]:
    try:
        print(depth(levels))
    except RecursionError:
        print("RecursionError")
