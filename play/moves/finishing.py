"""A move that has ended: its entry in the log, and the effects that need no GM."""

from collections.abc import Iterator
from typing import Any

from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from campaigns.log.models import Audience
from characters.models import Character
from play.encounters import deeds
from play.moves.happenings import Consequence, Played
from play.moves.lines import lines_of, secret_lines
from play.moves.progress import Progress
from play.moves.waiting import character_in_move, player_of
from play.scenes.ranging import mark_blast
from rules import edits
from rules.moves import Effect, Use
from rules.refusal import Refusal
from rules.rulebook import Rulebook


def finish(journal: Journal, actor: Character, progress: Progress) -> None:
    setup, outcome = progress.setup, progress.replay.result
    assert outcome
    assert journal.author
    played = Played(
        actor=actor.name,
        player=journal.author.name,
        title=outcome.title,
        verdict=outcome.verdict,
        tone=outcome.tone,
        lines=lines_of(progress.replay.trail, setup.veils, actor.uid) + secret_lines(progress.situation),
        consequences=_consequences(journal, progress),
        overruled=setup.intent.overruled,
        award=journal.campaign.game.move(setup.intent.move).award,
        prop=(setup.prop.kind, setup.prop.uid, setup.prop.name) if setup.prop else None,
    )
    journal.record(played, setup.intent.audience, player_of(actor) if setup.asked else None)
    for consequence in played.consequences:
        if consequence.applied:
            row = actor if consequence.character == actor.uid else affected_by(journal, consequence)
            journal.apply(row, consequence.edits)
    for effect in progress.situation.secret_effects:
        journal.apply(character_in_move(journal, actor, effect.actor), [edit.under("secrets") for edit in effect.edits])
    if setup.turn or played.consequences:
        deeds.record(journal, setup, progress.situation.turn)
    if (spot := setup.intent.spot) and outcome.burst and setup.intent.audience is not Audience.PRIVATE:
        mark_blast(journal, spot, outcome.burst, setup.snapshots, openly=setup.intent.audience is Audience.TABLE)


def _consequences(journal: Journal, progress: Progress) -> list[Consequence]:
    intent, actor, campaign = progress.setup.intent, progress.setup.actor, journal.campaign
    by_decree = campaign.game.move(intent.move).use is Use.GM
    automatic = by_decree or (campaign.applies_damage and intent.audience is Audience.TABLE)
    # What a blind roll does to the sheet would tell its player how it went.
    blind = intent.audience is Audience.BLIND
    return [
        Consequence(
            id=str(place),
            character=effect.actor,
            name=progress.setup.snapshots[effect.actor].name,
            label=effect.label,
            edits=tuple(edit.under("sheet") for edit in effect.edits),
            held=effect.held or blind,
            applied=automatic or not (effect.held or blind),
            veiled=actor.veiled and effect.actor == actor.uid and not (by_decree or effect.held),
            wounds=wounds,
        )
        for place, (effect, wounds) in enumerate(_with_wounds(campaign.rulebook, progress))
    ]


def _with_wounds(book: Rulebook, progress: Progress) -> Iterator[tuple[Effect, bool]]:
    """Each effect, and whether it lowers a track that the players can see."""
    sheets: dict[str, Any] = {}
    for effect in progress.situation.effects:
        snapshot = progress.setup.snapshots[effect.actor]
        if snapshot.veiled:
            yield effect, False
            continue
        before = sheets.get(effect.actor) or snapshot.as_actor(book).sheet
        after = sheets[effect.actor] = edits.apply(before, effect.edits)
        yield effect, book.game.summary(book, after).worse_than(book.game.summary(book, before))


def affected_by(journal: Journal, consequence: Consequence) -> Journaled[Any]:
    campaign, uid = journal.campaign, consequence.character
    row = campaign.character_set.filter(uid=uid).first() or campaign.prop_set.filter(uid=uid).first()
    if row is None:
        raise Refusal(f"{consequence.name} has been deleted.")
    return row
