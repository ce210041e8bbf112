"""What the table remembers of how a member likes to roll."""

from typing import Any

from django.http import QueryDict
from pydantic import BaseModel

from campaigns.log.models import Audience
from campaigns.members.models import Member
from rules.inputs import Value
from rules.refusal import Refusal

ROLL_AUDIENCES = {
    Audience.TABLE: "Everyone",
    Audience.GM: "GM and me",
    Audience.BLIND: "GM only (blind)",
    Audience.PRIVATE: "Only me",
}


class Habits(BaseModel, frozen=True):
    audience: Audience = Audience.TABLE
    real_dice: bool = False
    character: str = ""  # the uid of the one in their panel
    chosen_during: str = ""  # the turn of a fight in which they chose it; after that, the panel follows the turn
    modifiers: dict[str, dict[str, Value]] = {}  # for each kind of check


def habits_of(member: Member) -> Habits:
    return Habits.model_validate(member.preferences)


def remember(member: Member, **changes: Any) -> None:
    """Habits concern nobody else, so they need neither the campaign's lock nor an event."""
    habits = habits_of(member).model_copy(update=changes).model_dump(mode="json")
    if habits != member.preferences:
        member.preferences = habits
        member.save(update_fields=["preferences"])


def as_shown(member: Member, data: QueryDict) -> Habits:
    """What the page showed when it sent a roll. That wins, since another tab may have changed the habits since."""
    habits = habits_of(member)
    if "audience" in data:
        if data["audience"] not in ROLL_AUDIENCES:
            raise Refusal("Choose who sees the roll.", field="audience")
        shown = {"audience": Audience(str(data["audience"])), "real_dice": "real_dice" in data}
        habits = habits.model_copy(update=shown)
    return habits if member.campaign.allows_real_dice else habits.model_copy(update={"real_dice": False})


def require_real_dice(member: Member) -> None:
    if not member.campaign.allows_real_dice:
        raise Refusal("The GM has not allowed real dice in this campaign.", field="faces")
