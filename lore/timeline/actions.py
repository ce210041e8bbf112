from functools import partial
from typing import Any

from django.db.models import F, Q
from django.utils import timezone

from campaigns.clock.hooks import Rewind
from campaigns.log.journal import Journal
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterDocument, CharacterKind
from lore.people.models import Join
from lore.people.mortality import has_died
from lore.people.names import goes_by
from lore.timeline.models import Death
from lore.wiki.models import Page, PageKind, Readership
from lore.wiki.statuses import PageStatus


def note_death(
    journal: Journal, character: Character, before: CharacterDocument[Any, Any], after: CharacterDocument[Any, Any]
) -> None:
    """It runs for Undo too."""
    if (died := has_died(journal, character, before, after)) is None:
        return
    # An NPC's page tells its own readers.
    journal.refresh(Topic.CALENDAR, public=character.kind == CharacterKind.PLAYER)
    # Deferred, so that its page has had the news.
    journal.defer(partial(_record, journal, character) if died else partial(_take_back, character))


def note_status(journal: Journal, page: Page, status: str, secret_status: str) -> None:
    """Between sessions, a page that is given its first status is history being written up, and nobody dies today."""
    if PageStatus.DEAD in (status, secret_status):
        if status == PageStatus.DEAD != page.status:  # If it is ever told again, that is later news.
            Death.objects.filter(page=page).update(witnessed=False)
    elif page.kind == PageKind.PERSON and PageStatus.DEAD in (page.status, page.secret_status):
        Death.objects.filter(page=page).delete()
        # If a player's guess were dated, its absence would tell them of a secret death.
        knows_all = page.audience == Readership.PRIVATE or (journal.author and journal.author.is_gm)
        if knows_all and (status or journal.campaign.live_session_id):
            Death.objects.create(page=page, witnessed=page.status == PageStatus.DEAD, **_now(journal))


def redate_deaths(journal: Journal, back: Rewind) -> None:
    later = Death.objects.filter(campaign=journal.campaign, created_at__gt=back.since)
    later.update(story_time=F("story_time") - back.story_time)


def _now(journal: Journal) -> dict[str, Any]:
    campaign = journal.campaign
    return {"campaign": campaign, "story_time": campaign.story_time, "session_id": campaign.live_session_id}


def _record(journal: Journal, character: Character) -> None:
    told = Join.objects.filter(character=character, page__status=PageStatus.DEAD).first()
    is_known = bool(told and goes_by(character.name, told.known_as))
    # If players believed it already, the true date would tell them that they had been wrong.
    is_news = bool(told and told.before_death[:1] != [PageStatus.DEAD])
    facts = _now(journal) | {"witnessed": is_known and is_news}
    death, _ = Death.objects.get_or_create(character=character, defaults=facts)
    if facts["witnessed"] and not death.witnessed:
        Death.objects.filter(pk=death.pk).update(**facts, created_at=timezone.now())
    if facts["witnessed"] or (is_known and character.kind == CharacterKind.PLAYER):  # Nobody is listed twice.
        Death.objects.filter(page__join__character=character).delete()


def _take_back(character: Character) -> None:
    """One that players saw stays for as long as they believe it, or its going would tell them otherwise."""
    believed = Q(witnessed=True, character__kind=CharacterKind.NPC, character__join__page__status=PageStatus.DEAD)
    Death.objects.filter(character=character).exclude(believed).delete()
