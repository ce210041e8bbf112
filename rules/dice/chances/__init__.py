"""Exact odds. Only `asking`, `budget` and `odds` load without icepool."""
