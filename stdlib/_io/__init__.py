"""The parts of `io`."""
