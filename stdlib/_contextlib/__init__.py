"""Parts of `contextlib`."""
