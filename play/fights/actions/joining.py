"""Who joins a fight: the campaign's characters, and extras made for it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterKind
from foundation.db.lookups import insert
from foundation.ids import random_id
from play.fights.actions.numbering import renumber, stem_of, unnumbered
from play.fights.actions.sighting import conceal_the_unseen
from play.fights.actions.steps import step, tell
from play.state.bestiary import Bestiary
from play.state.fight_plans import OPPONENTS, PARTY, NumberedName, Stage
from play.state.fights import Fight
from play.state.table import table_in
from rules.combat.turns import Join
from rules.creatures import Creature, Profile
from rules.creatures.loot import with_loot
from rules.dice import SystemDice
from rules.game import Created
from rules.inputs import Value, Values
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Sheet, find

LONGEST_NAME = 100  # leaves room for a number


@dataclass(frozen=True)
class Entrance:
    side: str = ""  # by default, the party's for a player character and the opponents' for anyone else
    hidden: bool = False
    count: int = 1
    together: bool = True
    unsighted: bool = False  # hidden only until the party sees them on the map


class Recruit(NamedTuple):
    """One who stands on a scene, and is called into a fight."""

    character: Character
    side: str
    hidden: bool


def from_bestiary(campaign: Campaign, entry_id: str) -> Creature:
    if (entry := Bestiary(campaign).get(entry_id)) is None:
        raise Refusal("Choose an opponent.", field="opponent")
    return entry.creature


def sketched(book: Rulebook, name: str, entered: Mapping[str, Value]) -> Created[Sheet]:
    combat = book.game.combat
    return Created(name, combat.sketch(book, Values.of(combat.sketch_inputs(book), entered)))


def add_extras(member: Member, uid: str, model: Created[Sheet], arrival: Entrance, key: str = "") -> list[Character]:
    with writing_as_gm(member, key) as journal:
        return bring_extras(journal, table_in(journal).find_fight(uid), model, arrival)


def copy(member: Member, uid: str, character_uid: str, key: str = "") -> Character:
    """An extra with the same sheet, side and secrecy."""
    with writing_as_gm(member, key) as journal:
        fight = table_in(journal).find_fight(uid)
        original, place = fight.character(character_uid), fight.turns.get(character_uid)
        billing = find(fight.plan.billings, original.uid)
        name = billing.name if billing else f"{original.name}’s double"
        model = replace(original.as_creature(entry=original.made_from), name=name)
        arrival = Entrance(place.side, place.hidden, unsighted=character_uid in fight.plan.unsighted)
        return bring_extras(journal, fight, model, arrival)[0]


def add_characters(member: Member, uid: str, character_uids: Sequence[str], arrival: Entrance, key: str = "") -> None:
    with writing_as_gm(member, key) as journal:
        fight = table_in(journal).find_fight(uid)
        chosen = [journal.rows.share(each) for each in available(fight) if each.uid in character_uids]
        if not chosen:
            raise Refusal("Choose someone who is not in the fight yet.", field="characters")
        with step(journal, fight, f"adding {', '.join(each.name for each in chosen)}"):
            for character in chosen:
                npc = character.kind == CharacterKind.NPC
                _join(fight, character, arrival.side or (OPPONENTS if npc else PARTY), hidden=arrival.hidden and npc)
            _arrive(journal, fight, chosen)
            for character in chosen:
                tell(journal, fight, character.uid, f"{character.name} joins the fight.", "user-plus")


def make_npc(member: Member, model: Created[Sheet], key: str = "") -> Character:
    """Saved, and in no fight."""
    with writing_as_gm(member, key) as journal:
        return add_npc(journal, Creature.of(model))


def add_npc(journal: Journal, creature: Creature) -> Character:
    npc = _copy_of(journal, creature)
    npc.save()
    journal.refresh(Topic.CHARACTERS, public=False)
    return npc


def available(fight: Fight) -> list[Character]:
    """The living who could join, with any of its own extras who have left."""
    living = fight.encounter.campaign.character_set.castable().filter(extra_in__in=("", fight.uid))
    billed = {billing.id for billing in fight.plan.billings}
    return [each for each in living if not fight.turns.find(each.uid) and (each.uid in billed or not each.extra_in)]


def bring_extras(journal: Journal, fight: Fight, model: Created[Sheet], arrival: Entrance) -> list[Character]:
    stem, several = model.name[:LONGEST_NAME], arrival.count > 1
    group = random_id() if several and arrival.together else ""
    together = f"{arrival.count} × {stem}"
    with step(journal, fight, f"adding {together if several else stem}"):
        extras = make_extras(journal, model, arrival.count, fight.uid)
        for extra in extras:
            _join(fight, extra, arrival.side or OPPONENTS, group=group, hidden=arrival.hidden)
        fight.plan.billings = [*fight.plan.billings, *(NumberedName(id=extra.uid, name=stem) for extra in extras)]
        if arrival.unsighted:
            fight.plan.unsighted = [*fight.plan.unsighted, *(extra.uid for extra in extras)]
        _arrive(journal, fight, extras)
        renumber(journal, fight)
        news = f"{together} join the fight." if several else f"{extras[0].name} joins the fight."
        tell(journal, fight, extras[0].uid, news, "swords")
    return extras


def bring_copies(journal: Journal, fight: Fight, originals: Sequence[Character]) -> list[Character]:
    """Within a step. Each is an extra like its original, and acts with it if that is one of a group."""
    copies = []
    for original in originals:
        place, billing = fight.turns.get(original.uid), find(fight.plan.billings, original.uid)
        assert billing
        model = replace(original.as_creature(entry=original.made_from), name=billing.name)
        copies += make_extras(journal, model, 1, fight.uid)
        _join(fight, copies[-1], place.side, group=place.group, hidden=place.hidden)
        fight.plan.billings = [*fight.plan.billings, NumberedName(id=copies[-1].uid, name=billing.name)]
        if original.uid in fight.plan.unsighted:
            fight.plan.unsighted = [*fight.plan.unsighted, copies[-1].uid]
    return copies


def make_extras(journal: Journal, model: Created[Sheet], count: int, made_for: str) -> list[Character]:
    """For the fight or scene with that uid."""
    creature = replace(Creature.of(model), name=model.name[:LONGEST_NAME])
    extras = [_copy_of(journal, creature, made_for) for _ in range(count)]
    insert(extras)  # Search leaves extras out, so it need not hear of them.
    return [journal.rows.share(each) for each in extras]


def _copy_of(journal: Journal, creature: Creature, made_for: str = "") -> Character:
    """Unsaved. Its loot is rolled now, and it carries that."""
    sheet, loot = creature.sheet, creature.profile.loot
    if loot:
        sheet = with_loot(journal.campaign.rulebook, creature.name, sheet, loot, SystemDice())
    own = replace(creature, sheet=sheet, profile=Profile(size=creature.profile.size))
    return Character.from_creature(journal.campaign, own, made_for)


def enlist(journal: Journal, fight: Fight, recruits: Sequence[Recruit]) -> None:
    """Extras of one name act together, and are numbered as they are seen."""
    groups, characters = defaultdict[str, str](random_id), [each.character for each in recruits]
    with step(journal, fight, f"adding {', '.join(each.name for each in characters)}"):
        for each, side, hidden in recruits:
            stem = stem_of(unnumbered(journal, each)) if each.extra_in else ""
            _join(fight, each, side, group=stem and groups[side + stem], hidden=hidden)
            _take_over(journal, fight, each)
            if stem and not find(fight.plan.billings, each.uid):
                fight.plan.billings = [*fight.plan.billings, NumberedName(id=each.uid, name=stem)]
        _arrive(journal, fight, characters)
        renumber(journal, fight)
        for each in characters:
            tell(journal, fight, each.uid, f"{each.name} joins the fight.", "swords")


def _take_over(journal: Journal, fight: Fight, character: Character) -> None:
    """From the fight that it was made for, which would otherwise go on numbering it in the players' sight."""
    if character.extra_in not in ("", fight.uid) and table_in(journal).fight_with_uid(character.extra_in):
        character.extra_in = fight.uid
        character.save(update_fields=["extra_in"])


def _arrive(journal: Journal, fight: Fight, characters: list[Character]) -> None:
    if fight.plan.stage is not Stage.PREPARED:
        conceal_the_unseen(journal, fight, characters)


def _join(fight: Fight, character: Character, side: str, *, group: str = "", hidden: bool) -> None:
    fight.do(Join(character.uid, side, group, hidden))
    fight.characters[character.uid] = character
