"""Giving a page a sheet, and bringing its person into play."""

from dataclasses import replace

from campaigns.core.members import Member
from campaigns.log.journal import writing_as_gm
from characters.core.models import Character, CharacterKind, Status
from characters.core.visibility import find
from lore.people.actions.joining import unite
from lore.wiki.actions import editing
from play.fights.actions import joining, staging
from play.fights.actions.joining import Recruit
from play.scenes.queries import find_sight
from play.state.encounters import Encounter
from play.state.fight_plans import OPPONENTS
from play.state.table import table_in, table_to_read
from play.tokens import actions as tokens
from rules.creatures import Creature
from rules.game import Created
from rules.geometry import Point
from rules.refusal import Refusal
from rules.sheets import Sheet


def give_sheet(gm: Member, page_uid: str, model: Created[Sheet], key: str = "") -> Character:
    """A new NPC, with the page's name, and its picture if it has one."""
    with writing_as_gm(gm, key) as journal:
        page, creature = editing.find(gm, page_uid), Creature.of(model)
        creature = replace(creature, name=page.title, portrait="" if page.picture else creature.portrait)
        npc = journal.rows.share(joining.add_npc(journal, creature))
        unite(journal, page, npc)
        return npc


def put_on_map(gm: Member, uid: str, scene_uid: str, *, hidden: bool, key: str = "") -> None:
    """In the middle, since no spot has been chosen."""
    character, sight = _able(gm, uid), find_sight(gm, scene_uid)
    if (figure := sight.figures.get(uid)) and figure.at:
        raise Refusal(f"{character.name} is on that map already.", field="to")
    middle = Point(sight.scene.width // 2, sight.scene.height // 2)
    tokens.add_characters(gm, scene_uid, [uid], middle, {"hidden": hidden}, key)


def put_in_fight(gm: Member, uid: str, fight_uid: str, *, hidden: bool, key: str = "") -> None:
    character = _able(gm, uid)
    if uid in table_to_read(gm).find_fight(fight_uid).places:
        raise Refusal(f"{character.name} is in that fight already.", field="to")
    joining.add_characters(gm, fight_uid, [uid], joining.Entrance(hidden=hidden), key)


def prepare_fight(gm: Member, uid: str, *, hidden: bool, key: str = "") -> Encounter:
    with writing_as_gm(gm, key) as journal:
        character = journal.rows.share(_able(gm, uid))
        encounter = staging.prepare_against(journal, character.name, [])
        if character.kind == CharacterKind.NPC:  # The party is in it from the start.
            fight = table_in(journal).find_fight(encounter.uid)
            joining.enlist(journal, fight, [Recruit(character, OPPONENTS, hidden)])
        return encounter


def _able(gm: Member, uid: str) -> Character:
    character = find(gm, uid)
    if character.status != Status.ACTIVE or character.kind == CharacterKind.READY_MADE or character.extra_in:
        raise Refusal(f"{character.name} is not in play.")
    return character
