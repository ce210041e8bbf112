from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from foundation.web.drawings import draw_each
from rules.dice.results import Face, Sign

register = template.Library()


@register.filter
def faces(parts: Iterable[Face | Sign]) -> SafeString:
    """A roll may have a thousand dice, but few that differ."""
    return SafeString("".join(map(str, draw_each("dice/part.html", "part", parts))))
