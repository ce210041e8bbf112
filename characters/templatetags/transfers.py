from django import template
from django.db.models import QuerySet

from campaigns.core.members import Member
from characters.transfers.models import Arrival

register = template.Library()


@register.simple_tag
def arrivals_for(member: Member) -> QuerySet[Arrival]:
    return Arrival.objects.visible_to(member).select_related("owner").defer("stored_file")
