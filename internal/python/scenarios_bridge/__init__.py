"""Runs MAGMA's Python providers for the `scenarios` program, which embeds this package.

`server` imports the heavy libraries once, and forks a `worker` for each connection. A worker answers one line of JSON with another.
"""
