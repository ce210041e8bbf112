"""Hacking: the computer systems of the Cyberpunk background, and runs through them."""
