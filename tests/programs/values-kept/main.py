"""An annotation admits a value and does not convert it. Each module prints as it is imported."""

import float_powers
import in_chain
import in_classes
import in_containers
import in_functions
import in_lists
import in_matrix
import in_overrides
import in_scalars
import in_sized
import in_trees
import int_powers

print(in_classes.v, in_containers.k, in_functions.sq(2), in_lists.more, in_scalars.count, in_sized.mixed)
print(in_overrides.m, int_powers.v, float_powers.zs)
print(in_chain.f0(), in_matrix.B, in_trees.UNITS)
