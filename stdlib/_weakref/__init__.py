"""The parts of `weakref`."""
