from django import template

from campaigns.members.models import Member
from campaigns.viewing import addresses

register = template.Library()


@register.filter
def as_oneself(address: str) -> str:
    return addresses.split(address)[1]


@register.filter
def viewed_as(address: str, member: Member) -> str:
    return addresses.viewed_as(member.uid, address)
