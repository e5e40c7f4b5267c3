"""The parts of zlib."""
