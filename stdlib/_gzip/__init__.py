"""The parts of gzip."""
