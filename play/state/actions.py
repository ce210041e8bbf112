from typing import Any

from campaigns.core.members import Member
from campaigns.log.journal import writing
from foundation.db.lookups import update
from play.state.roll_preferences import preferences_of


def remember(member: Member, **changes: Any) -> None:
    """Keeps how a member likes to roll. That concerns nobody else, so it logs no event."""
    preferences = preferences_of(member).model_copy(update=changes).model_dump(mode="json")
    if preferences != member.preferences:
        with writing(member, even_archived=True):
            member.preferences = preferences
            update([member], "preferences")
