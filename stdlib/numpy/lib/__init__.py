"""The part of `numpy.lib` that postc has."""

from numpy.lib import stride_tricks  # noqa: F401
