from functools import partial
from typing import Any

from campaigns.log.journal import Journal
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterDocument, CharacterKind, Status
from lore.people.models import Join
from lore.people.names import goes_by
from lore.timeline.models import Death
from lore.wiki.statuses import PageStatus


def note_death(
    journal: Journal, character: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    """It runs for Undo too. A fight's extras are too many to remember."""
    if character.extra_in or (before.status == Status.DEAD) == (after.status == Status.DEAD):
        return
    # An NPC's page tells its own readers.
    journal.refresh(Topic.CALENDAR, public=character.kind == CharacterKind.PLAYER)
    if after.status == Status.DEAD:
        journal.defer(partial(_record, journal, character))  # once its page has had the news
    else:
        Death.objects.filter(character=character).delete()


def _record(journal: Journal, character: Character) -> None:
    campaign = journal.campaign
    known_as = Join.objects.filter(character=character, page__status=PageStatus.DEAD).values_list("known_as", flat=True)
    facts = {"story_time": campaign.story_time, "session_id": campaign.live_session_id}
    witnessed = any(goes_by(character.name, name) for name in known_as)
    Death.objects.update_or_create(campaign=campaign, character=character, defaults=facts | {"witnessed": witnessed})
