"""Exact odds. Only `asking`, `budget` and `figures` load without icepool."""
