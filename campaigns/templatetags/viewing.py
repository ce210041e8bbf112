from django import template

from campaigns.access import view_as
from campaigns.core.members import Member

register = template.Library()


@register.filter
def as_oneself(address: str) -> str:
    return view_as.split(address)[1]


@register.filter
def viewed_as(address: str, member: Member) -> str:
    return view_as.viewed_as(member.uid, address)
