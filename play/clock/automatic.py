"""Procedures that the rules run on a character automatically. They may roll, but ask nothing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character, CharacterKind
from play.clock.events import Report, RulesActed
from play.results.lines import lines_of, secret_lines
from rules.dice import Dice, SystemDice
from rules.inputs import Values
from rules.moves import Situation, Turn
from rules.procedures import GM, Procedure, Record, autopilot, replay
from rules.sheets import Sheet
from rules.sheets.edits import Edit

T = TypeVar("T")
Chore = Callable[[Situation[Any]], Procedure[T]]


@dataclass(frozen=True)
class AutomaticChange(Generic[T]):
    """A procedure that has been worked out for a character, and not yet applied."""

    character: Character
    report: Report
    edits: tuple[Edit, ...]
    sheet: Sheet  # as it will be
    result: T


def perform(journal: Journal, character: Character, chore: Chore[T], *, turn: Turn | None = None) -> T:
    """Runs, applies and logs: `perform(journal, character, game.combat.round_begins)`. If idle, it takes no query."""
    change = work_out(character, chore, SystemDice(), turn=turn)
    log(journal, change.report)
    apply(journal, change)
    return change.result


def situation_of(character: Character, *, values: Values | None = None, turn: Turn | None = None) -> Situation[Any]:
    campaign, actor = character.campaign, character.as_actor()
    return Situation(
        campaign.rulebook, actor, values=values or Values(), now=campaign.clock, turn=turn, calendar=campaign.clock_face
    )


def work_out(
    character: Character, chore: Chore[T], dice: Dice, *, values: Values | None = None, turn: Turn | None = None
) -> AutomaticChange[T]:
    campaign = character.campaign
    situation = situation_of(character, values=values, turn=turn)
    actor = situation.actor
    progress = replay(chore(situation), Record(), autopilot(dice))
    report = Report(
        name=character.name,
        npc=character.kind == CharacterKind.NPC,
        lines=lines_of(progress.trail, lambda about: about == GM, character.uid) + secret_lines(situation),
        effects=tuple(effect.label for effect in situation.effects if effect.label),
        wounds=bool(situation.effects)
        and campaign.game.summary(campaign.rulebook, actor.sheet).worse_than(character.summary),
    )
    edits = tuple(edit.under("sheet") for effect in situation.effects for edit in effect.edits)
    edits += tuple(edit.under("secrets") for effect in situation.secret_effects for edit in effect.edits)
    return AutomaticChange(character, report, edits, actor.sheet, progress.result)  # type: ignore[arg-type]  # it has ended


def apply(journal: Journal, change: AutomaticChange[Any]) -> None:
    if change.edits:
        journal.apply(change.character, change.edits)


def log(journal: Journal, report: Report) -> None:
    if report:
        journal.record(RulesActed(report=report), Audience.TABLE if report.for_players() else Audience.SECRET)
