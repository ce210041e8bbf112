from typing import Any

from campaigns.core.members import Member
from campaigns.log.journal import writing
from campaigns.log.topics import Topic
from foundation.db.lookups import update
from play.state.roll_preferences import preferences_of


def remember(member: Member, *topics: Topic, **changes: Any) -> None:
    """Keeps how a member likes to roll. The topics are for their own pages, and a GM's view of those."""
    preferences = preferences_of(member).model_copy(update=changes).model_dump(mode="json")
    if preferences != member.preferences:
        with writing(member, even_archived=True) as journal:
            member.preferences = preferences
            update([member], "preferences")
            if topics:
                journal.refresh_for(member, *topics)
