"""A small MAGMA provider. `manifest` lists what it offers."""
