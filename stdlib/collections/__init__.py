"""Containers beyond the built-in ones."""

# ruff: noqa: F401

from _collections.chain_map import ChainMap
from _collections.counter import Counter
from _collections.defaultdict import defaultdict
from _collections.deque import deque
from _collections.ordered_dict import OrderedDict
from _collections.user_string import UserString
from _collections.wrappers import UserDict, UserList

namedtuple = __intrinsic__("NamedTuple")
