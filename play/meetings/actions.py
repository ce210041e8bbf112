"""Notes in the log whom the party meets and where, for recaps and for the wiki. It does so only during a session."""

from collections.abc import Sequence

from campaigns.log.journal import Journal
from campaigns.log.models import Audience, Event
from characters.core.models import Character, CharacterKind, Status
from lore.recaps.events import SceneOpened
from play.fights.actions.numbering import stem_of
from play.meetings.events import Met, Stranger
from play.scenes.actions.looking import look
from play.state.encounters import Encounter
from play.state.fight_plans import PARTY, FightPlan
from play.state.scenes import Scene
from play.state.sight import Sight
from play.state.table import table_in


def meet_on_the_map(journal: Journal, sight: Sight) -> None:
    """Those in the running fight are left to `meet_in_the_fight`."""
    if journal.campaign.live_session_id:
        fighting = fight.places if (fight := sight.table.fight) else {}
        others = (each for each in sight.figures.values() if each.at and each.uid not in fighting)
        _meet(journal, [it.character for it in others if it.character and _is_npc(it.character) and sight.is_open(it)])


def meet_in_the_fight(journal: Journal, row: Encounter, before: FightPlan, after: FightPlan) -> None:
    if journal.campaign.live_session_id and (newcomers := [*_sides(after).items() - _sides(before).items()]):
        found = table_in(journal).characters([uid for uid, _ in newcomers]).values()
        npcs = sorted(filter(_is_npc, found), key=Character.seniority)
        foes = {uid for uid, side in newcomers if side != PARTY}
        _meet(journal, [each for each in npcs if each.uid not in foes])
        _meet(journal, [each for each in npcs if each.uid in foes], fought=True)


def look_around(journal: Journal) -> None:
    """As a session goes live. Left to the next look, a meeting could tell players of the secret move that caused it."""
    journal.follow_up(look)


def open_scene(journal: Journal, scene: Scene) -> None:
    def record(journal: Journal) -> None:
        journal.record(SceneOpened(name=scene.layout.name), Audience.SECRET)

    if journal.campaign.live_session_id:
        journal.follow_up(record)  # Not at once, since a step's first event names it for Undo.


def _is_npc(character: Character) -> bool:
    return character.kind == CharacterKind.NPC and character.status == Status.ACTIVE


def _sides(plan: FightPlan) -> dict[str, str]:
    """Of those whom the players see."""
    return {each.id: each.side for each in plan.turns.visible} if plan.running else {}


def _meet(journal: Journal, npcs: Sequence[Character], *, fought: bool = False) -> None:
    if not (npcs and (session := journal.campaign.live_session_id)):
        return
    saved = journal.rows.cache.where(Event, session_id=session, kind=Met.kind, undone=False)
    bodies = (event.body for event in (*saved, *journal.unsaved_events))
    earlier = (body for body in bodies if isinstance(body, Met) and (body.fought or not fought))
    known = {each.lineage[0] for body in earlier for each in body.met}
    if new := [each for each in npcs if each.uid not in known]:
        named = (Stranger(name=stem_of(it.name) if it.extra_in else it.name, lineage=it.lineage) for it in new)
        journal.record(Met(met=tuple(named), fought=fought))
