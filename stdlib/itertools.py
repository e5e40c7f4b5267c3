"""Building blocks for iteration."""

# ruff: noqa: F401

from _itertools.combinatorics import (
    combinations,
    combinations_with_replacement,
    permutations,
    product,
)
from _itertools.endless import count, cycle, repeat
from _itertools.grouping import batched, groupby, pairwise, tee
from _itertools.streams import (
    accumulate,
    chain,
    compress,
    dropwhile,
    filterfalse,
    islice,
    starmap,
    takewhile,
    zip_longest,
)
