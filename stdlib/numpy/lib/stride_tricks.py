"""Views with overlapping elements."""

from _array.shaping import sliding_window_view  # noqa: F401
