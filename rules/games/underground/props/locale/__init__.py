"""Changing the world: locales, and the Reward Points that move their Parameters."""
