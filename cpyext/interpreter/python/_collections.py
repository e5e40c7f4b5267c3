"""`_collections`. `OrderedDict` is CPython's own, in Python."""

from _postc_collections import defaultdict, deque  # noqa: F401

_deque_iterator = type(iter(deque()))
