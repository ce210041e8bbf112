"""Keeps the running fight in step with what happens to its characters elsewhere."""

from typing import Any

from campaigns.log.events import Notice
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character, CharacterDocument, CharacterKind, Status
from play.fights import outcomes
from play.fights.actions.steps import step
from play.fights.tracker import Health
from play.state.encounters import TOPIC
from play.state.fights import running_fight

Document = CharacterDocument[Any, Any]


def follow(journal: Journal, row: Character, before: Document, after: Document, **_: object) -> None:
    # A journal that already belongs to a fight is undoing or redoing, and restores the order itself.
    comes_or_goes = before.status != after.status and not journal.thread
    looks_different = row.kind == CharacterKind.NPC and _outwardly(row, before) != _outwardly(row, after)
    fight = running_fight(journal.campaign) if comes_or_goes or looks_different else None
    if fight is None or not fight.turns.find(row.uid):
        return
    journal.refresh(TOPIC, public=fight.shows(row.uid))
    if comes_or_goes:
        news = f"{row.name} is {'back' if after.status is Status.ACTIVE else after.status}"
        with step(journal, fight, news):
            if row.kind == CharacterKind.NPC:
                notice = Notice(text=f"{news}.", icon="skull" if after.status is Status.DEAD else "user")
                journal.record(notice, Audience.TABLE if fight.shows(row.uid) else Audience.SECRET)


def follow_after_the_end(journal: Journal, row: Character, before: Document, **_: object) -> None:
    if journal.thread:
        was, now = row.campaign.game.summary(row.campaign.rulebook, before.sheet), row.summary
        if (was.state, was.out_of_action) != (now.state, now.out_of_action):
            outcomes.restate(journal, row)


def _outwardly(character: Character, document: Document) -> tuple[str, Status, Health]:
    summary = character.campaign.game.summary(character.campaign.rulebook, document.sheet)
    health = Health.of(character.campaign, document.sheet, summary, figures=not character.veiled)
    return document.name, document.status, health
