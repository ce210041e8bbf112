from functools import partial
from typing import Any

from django.db.models import Q

from campaigns.log.journal import Journal
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterDocument, CharacterKind
from lore.people.models import Join
from lore.people.mortality import has_died
from lore.people.names import goes_by
from lore.timeline.models import Death
from lore.wiki.statuses import PageStatus


def note_death(
    journal: Journal, character: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    """It runs for Undo too."""
    if (died := has_died(journal, character, before, after)) is None:
        return
    # An NPC's page tells its own readers.
    journal.refresh(Topic.CALENDAR, public=character.kind == CharacterKind.PLAYER)
    journal.defer(partial(_record if died else _take_back, journal, character))  # once its page has had the news


def _record(journal: Journal, character: Character) -> None:
    campaign = journal.campaign
    told = Join.objects.filter(character=character, page__status=PageStatus.DEAD).first()
    facts = {"story_time": campaign.story_time, "session_id": campaign.live_session_id}
    facts["witnessed"] = witnessed = bool(told and goes_by(character.name, told.known_as))
    death, _ = Death.objects.get_or_create(campaign=campaign, character=character, defaults=facts)
    if witnessed and not death.witnessed:
        Death.objects.filter(pk=death.pk).update(**facts)


def _take_back(journal: Journal, character: Character) -> None:
    """One that players saw stays for as long as they believe it, or its going would tell them otherwise."""
    believed = Q(witnessed=True, character__kind=CharacterKind.NPC, character__join__page__status=PageStatus.DEAD)
    Death.objects.filter(character=character).exclude(believed).delete()
