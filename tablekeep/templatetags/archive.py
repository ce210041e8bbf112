from django import template

from campaigns.core.members import Member
from tablekeep.archive import actions

register = template.Library()


@register.inclusion_tag("archive/empty_seats.html")
def empty_seats(gm: Member) -> dict[str, object]:
    return actions.overview(gm)
