"""Where a move meets the fight that it is made in."""

from collections.abc import Iterable

from campaigns.log.journal import Journal
from characters.core.models import Character
from foundation.ids import random_id
from play.moves.setups import Setup
from play.state.fight_plans import TakenAction
from play.state.fights import Fight
from play.state.table import table_in
from play.undo.actions import enter
from rules.combat.turns import Phase
from rules.geometry import Distance
from rules.moves import Turn


def turn_of(fight: Fight | None, actor: Character) -> Turn | None:
    if fight is None or not fight.turns.find(actor.uid):
        return None
    deeds = fight.plan.deeds_of(actor.uid, this_round=True)
    return Turn(fight.turns.round, [mark for deed in deeds for mark in deed.marks])


def out_of_turn(fight: Fight | None, actor: Character) -> str:
    """Why the character may not take an action now, if there is a reason."""
    if fight is None or not fight.turns.find(actor.uid):
        return ""
    fight.note_the_wounded()
    if fight.turns.may_act(actor.uid):
        return ""
    if fight.turns.phase is Phase.OPENING:
        return "Initiative is still being rolled."
    return f"It is not {actor.name}’s turn."


def record(journal: Journal, setup: Setup, turn: Turn | None) -> None:
    """Notes what a finished move has used of its turn, which may be over by now, and whom it was aimed at."""
    fight = table_in(journal).fight
    if fight is None or not any(map(fight.turns.find, setup.snapshots)):
        enter(journal, setup.fight)
        return
    enter(journal, fight.uid)
    if setup.turn and turn and setup.fight in ("", fight.uid):
        marks = tuple(turn.marks[len(setup.turn.marks) :])
        targets = tuple((each.uid, each.distance) for each in setup.targets)
        deed = TakenAction(id=random_id(), actor=setup.actor.uid, round=turn.round, marks=marks, targets=targets)
        with journal.editing(fight.encounter) as plan:
            plan.deeds.append(deed)


def targets_in(fight: Fight, actor: Character, *, with_hidden: bool, allies_first: bool = False) -> list[Character]:
    """A side at a time, and within it those still standing first."""
    side = fight.turns.get(actor.uid).side
    known = [each for each in fight.turns.combatants if not each.fallen and (with_hidden or not each.hidden)]
    present = [(each, fight.characters[each.id]) for each in known if each.id in fight.characters]
    present.sort(key=lambda pair: (pair[1].summary.out_of_action, pair[0].hidden, pair[1].pk))
    present.sort(key=lambda pair: pair[0].side == side, reverse=allies_first)
    return [character for _, character in present]


def last_distances(fight: Fight, actor: Character) -> dict[str, Distance | None]:
    return {uid: distance for deed in fight.plan.deeds_of(actor.uid) for uid, distance in deed.targets}


def likely_target(fight: Fight, actor: Character, among: Iterable[Character]) -> str:
    """The opponent last aimed at, if still standing, or else the first who is."""
    side = fight.turns.get(actor.uid).side
    foes = [each.uid for each in among if fight.turns.get(each.uid).side != side and not each.summary.out_of_action]
    aimed_at = (uid for deed in reversed(fight.plan.deeds_of(actor.uid)) for uid, _ in deed.targets)
    return next((uid for uid in (*aimed_at, *foes) if uid in foes), "")
