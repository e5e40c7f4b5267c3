"""Parts of `types`."""
