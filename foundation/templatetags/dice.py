from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.utils.safestring import SafeString

from foundation.web.drawings import render_plainly
from rules.dice.results import Face, Sign

register = template.Library()


@register.filter
def faces(parts: Iterable[Face | Sign]) -> SafeString:
    """A roll may have a thousand dice, but few that differ."""
    return SafeString("".join([_part(*vars(part).items()) for part in parts]))


@lru_cache(2_000)
def _part(*facts: tuple[str, object]) -> str:
    return render_plainly("dice/part.html", {"part": dict(facts)}).strip()
