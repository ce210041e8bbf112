from django import template

from campaigns.core.members import Member
from characters.core.models import Character, Status
from characters.core.visibility import view_for

register = template.Library()


@register.inclusion_tag("play/party/replacement.html")
def replacement_offer(member: Member) -> dict[str, object]:
    """For a player who has nobody to play."""
    departed = Character.objects.played_by(member).exclude(status=Status.ACTIVE)
    last = departed.with_players().last()
    return {"campaign": member.campaign, "character": last and view_for(last, member)}
