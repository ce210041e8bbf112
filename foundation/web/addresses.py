from functools import lru_cache

from django.urls import get_script_prefix, reverse


def address_of(name: str, *arguments: object) -> str:
    """As `reverse`, but it remembers. A page asks for hundreds of addresses, and nearly all are asked for again."""
    return _reversed(get_script_prefix(), name, *map(str, arguments))


@lru_cache(3_000)
def _reversed(prefix: str, name: str, *arguments: str) -> str:
    return reverse(name, args=arguments)
