"""Every route: who is stated to be let in, and its pattern."""

from importlib import import_module
from pathlib import Path

from django.urls import URLResolver, get_resolver

ROUTES = [
    route
    for path in sorted(Path(__file__).parent.glob("*_routes.py"))
    for route in import_module(f"tests.access.{path.stem}").ROUTES
]


def served(patterns=None, prefix=""):
    """Each route's name, with its whole pattern."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from served(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield entry.name, prefix + str(entry.pattern)


PATTERNS = dict(served())
