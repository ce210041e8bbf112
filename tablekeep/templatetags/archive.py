from django import template

from campaigns.members.models import Member
from tablekeep.archive import seats

register = template.Library()


@register.inclusion_tag("archive/empty_seats.html")
def empty_seats(gm: Member) -> dict[str, object]:
    return seats.overview(gm)
