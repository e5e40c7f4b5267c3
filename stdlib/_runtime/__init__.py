"""The table of C primitives: symbol, types and ownership."""
