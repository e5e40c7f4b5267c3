"""Containers beyond the built-in ones."""

# ruff: noqa: F401

from _collections.counter import Counter
from _collections.defaultdict import defaultdict
from _collections.deque import deque
from _collections.ordered_dict import OrderedDict

ChainMap = __intrinsic__("unsupported")
UserDict = __intrinsic__("unsupported")
UserList = __intrinsic__("unsupported")
UserString = __intrinsic__("unsupported")
namedtuple = __intrinsic__("NamedTuple")
