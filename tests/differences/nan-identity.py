"""A float has no identity, so a container never finds a NaN."""

nan = float("nan")
print(nan in [nan], [nan] == [nan], len({nan, nan}))
