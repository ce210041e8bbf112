"""Every change to a fight is one step, which Undo takes back whole."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.log.events import Notice
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from characters.core.models import Character, CharacterKind, Status
from play.fights.actions import rounds
from play.fights.actions.numbering import renumber
from play.scenes.actions.placing import follow_fight
from play.state.fight_plans import Stage
from play.state.fights import Fight
from play.state.table import table_in
from play.undo.actions import enter
from play.undo.events import Stepped
from rules.combat.turns import Fall, Leave
from rules.refusal import Refusal
from rules.sheets.edits import diff


@contextmanager
def step(journal: Journal, fight: Fight, label: str) -> Iterator[None]:
    """The block changes `fight.plan`. The label follows "Undo": "the end of Okafor's turn"."""
    if fight.plan.stage is Stage.ENDED:
        raise Refusal("This fight has ended.")
    enter(journal, fight.uid)
    journal.record(Stepped(label=label), Audience.SECRET)
    _catch_up(fight)
    yield
    _catch_up(fight)
    fight.plan.unsighted = [uid for uid in fight.plan.unsighted if uid in fight.places and fight.places[uid].hidden]
    renumber(journal, fight)
    if fight.plan.running:
        rounds.settle(journal, fight)
    follow_fight(journal, fight, fight.encounter.reading)
    journal.apply(fight.encounter, diff(fight.encounter.reading, fight.plan))


def tell(journal: Journal, fight: Fight, uid: str, text: str, icon: str) -> None:
    """A line in the log, if the players can see the combatant."""
    if fight.shows(uid):
        journal.record(Notice(text=text, icon=icon))


def _catch_up(fight: Fight) -> None:
    """Updates the turn order for characters who were wounded, killed or deleted outside the tracker."""
    fight.note_the_wounded()
    for one in fight.turns.combatants:
        character = fight.characters.get(one.id)
        if character is None:
            fight.do(Leave(one.id))
        elif one.fallen != (character.status != Status.ACTIVE):
            fight.do(Fall(one.id, not one.fallen))


def follow_status(journal: Journal, character: Character) -> None:
    """A combatant who dies, retires or comes back outside the tracker makes a step of the running fight."""
    if (fight := table_in(journal).fight) and fight.turns.find(character.uid):
        news = f"{character.name} is {'back' if character.status == Status.ACTIVE else character.status}"
        with step(journal, fight, news):
            if character.kind == CharacterKind.NPC:
                notice = Notice(text=f"{news}.", icon="skull" if character.status == Status.DEAD else "user")
                journal.record(notice, Audience.TABLE if fight.shows(character.uid) else Audience.SECRET)
