"""What a world can start from: one of the game's settings, or the world of another campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from rules.inputs import Value
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class Source:
    name: str  # the world's name, since the other campaign's may be private
    book: Rulebook
    look: str = ""
    options: Mapping[str, Value] = field(default_factory=dict)  # as saved, so that the rest follow their defaults


def other_worlds(gm: Member) -> dict[str, Campaign]:
    """The user's other campaigns of this game as a GM, keyed so as not to collide with a setting's id."""
    seats = Member.objects.current().filter(user=gm.user_id, role=Role.GM, campaign__game_slug=gm.campaign.game_slug)
    others = seats.exclude(pk=gm.pk).select_related("campaign").order_by("campaign__name")
    return {f"campaign.{seat.campaign.slug}": seat.campaign for seat in others}
