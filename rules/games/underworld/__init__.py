"""Underworld characters for MegaTraveller. See docs/games/underworld.md."""
