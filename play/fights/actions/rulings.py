"""What a GM does to one combatant."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterKind
from play.fights.actions.numbering import renumber, unletter
from play.fights.actions.sighting import conceal_the_unseen
from play.fights.actions.steps import step, tell
from play.state.fight_plans import Stage
from play.state.fights import Fight
from play.state.table import table_in
from rules.combat.turns import ChangeSide, Command, GiveTurn, Hide, Leave, Reorder, Score, Separate, Skip
from rules.refusal import Refusal


def give_turn(member: Member, uid: str, character_uid: str) -> None:
    _command(member, uid, character_uid, "giving the turn to {}", GiveTurn(character_uid))


def skip(member: Member, uid: str, character_uid: str, *, skipped: bool = True) -> None:
    label = "skipping {}" if skipped else "giving {} another turn"
    _command(member, uid, character_uid, label, Skip(character_uid, skipped))


def separate(member: Member, uid: str, character_uid: str) -> None:
    _command(member, uid, character_uid, "separating {} from the group", Separate(character_uid))


def rearrange(
    member: Member, uid: str, character_uid: str, *, side: str = "", score: int | None = None, before: str | None = None
) -> None:
    """Changes only what is given. With `before` empty, the combatant goes last."""
    commands: list[Command] = [ChangeSide(character_uid, side)] if side else []
    if score is not None:
        commands.append(Score(character_uid, (score,)))
    if before is not None:
        commands.append(Reorder(character_uid, before))
    _command(member, uid, character_uid, "moving {}", *commands)


def hide(member: Member, uid: str, character_uid: str) -> None:
    with _ruling(member, uid, character_uid, "hiding {}") as (_, fight, character):
        if character.kind != CharacterKind.NPC:
            raise Refusal("Only an NPC can be hidden.")
        fight.do(Hide(character_uid))
        fight.plan.unsighted = [each for each in fight.plan.unsighted if each != character_uid]


def reveal(member: Member, uid: str, character_uid: str, *, whole_group: bool = False) -> None:
    with _ruling(member, uid, character_uid, "revealing {}") as (journal, fight, _):
        one = fight.turns.get(character_uid)
        if one.hidden:
            unit = fight.turns.unit_of(one) if whole_group else [one]
            fight.do(*(Hide(each.id, hidden=False) for each in unit))
            renumber(journal, fight)
            tell(journal, fight, one.id, f"{fight.name_of(unit)} {'appear' if unit[1:] else 'appears'}.", "eye")


def set_tokens_hidden(journal: Journal, fight: Fight, characters: list[Character], *, hidden: bool) -> None:
    """From the map. One that is revealed out of the party's sight still waits to be seen."""
    uids = [each.uid for each in characters]
    with step(journal, fight, f"{'hiding' if hidden else 'revealing'} {', '.join(each.name for each in characters)}"):
        appearing = [] if hidden else [each for each in characters if fight.places[each.uid].hidden]
        fight.plan.unsighted = [each for each in fight.plan.unsighted if each not in uids]
        fight.do(*(Hide(each, hidden) for each in uids))
        if fight.plan.stage is not Stage.PREPARED:
            conceal_the_unseen(journal, fight, appearing)
        renumber(journal, fight)
        for each in appearing:
            tell(journal, fight, each.uid, f"{each.name} appears.", "eye")


def remove(member: Member, uid: str, character_uid: str) -> None:
    with _ruling(member, uid, character_uid, "removing {}") as (journal, fight, character):
        tell(journal, fight, character.uid, f"{character.name} leaves the fight.", "log-out")
        fight.do(Leave(character_uid))
        unletter(journal, fight, character)


def show_figures(member: Member, uid: str, character_uid: str, *, shown: bool = True) -> None:
    with writing_as_gm(member) as journal:
        character = table_in(journal).find_fight(uid).character(character_uid)
        character.figures_shown = shown
        character.save(update_fields=["figures_shown"])
        watched = table_in(journal).fight
        journal.refresh(Topic.FIGHT, public=bool(watched and watched.shows(character.uid)))


def save(member: Member, uid: str, character_uid: str) -> None:
    """Keeps an extra among the campaign's NPCs."""
    with writing_as_gm(member) as journal:
        character = table_in(journal).find_fight(uid).character(character_uid)
        character.extra_in = ""
        character.save(update_fields=["extra_in"])
        journal.refresh(Topic.CHARACTERS, public=False)


def _command(member: Member, uid: str, character_uid: str, label: str, *commands: Command) -> None:
    with _ruling(member, uid, character_uid, label) as (_, fight, _character):
        fight.do(*commands)


@contextmanager
def _ruling(member: Member, uid: str, character_uid: str, label: str) -> Iterator[tuple[Journal, Fight, Character]]:
    with writing_as_gm(member) as journal:
        fight = table_in(journal).find_fight(uid)
        character = fight.character(character_uid)
        with step(journal, fight, label.format(character.name)):
            yield journal, fight, character
