"""What players do with their turns, and GMs with anyone's."""

from django.core.exceptions import PermissionDenied
from django.http import QueryDict

from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from characters.core.models import Character
from characters.core.prompts import read_real_dice
from play.fights.actions import rounds
from play.fights.actions.steps import step
from play.state.fights import Fight
from play.state.roll_preferences import require_real_dice
from play.state.table import table_in
from rules.combat.turns import Delay, EndTurn, Phase, StepIn
from rules.refusal import Refusal


def end_turn(member: Member, uid: str, token: str) -> None:
    """A turn that someone else has just ended is left alone."""
    with writing(member) as journal:
        fight = _running(journal, uid)
        turns = fight.turns
        if member.is_gm and turns.due and token == turns.gm_token:
            name = fight.name_of(turns.due)
        elif token == turns.token and turns.phase is Phase.TURNS and not (member.is_gm and turns.held):
            name = _acting_for(member, fight)
        else:
            return
        with step(journal, fight, f"the end of {name}’s turn" if name else "moving on"):
            fight.do(EndTurn(token, by_gm=member.is_gm))


def delay(member: Member, uid: str, token: str) -> None:
    with writing(member) as journal:
        fight = _running(journal, uid)
        if token == fight.turns.token:
            with step(journal, fight, f"{_acting_for(member, fight)}’s delay"):
                fight.do(Delay(token))


def step_in(member: Member, uid: str, character_uid: str, meant: str = "") -> None:
    with writing(member) as journal:
        fight, character = _running(journal, uid), table_in(journal).editable(member, character_uid)
        if _is_still(fight, meant) and character.uid not in fight.turns.acting:
            _step_in(journal, fight, character)


def step_in_if_choosing(journal: Journal, character: Character) -> None:
    """When sides alternate, acting takes the side's go. That is a separate step, so undoing the move keeps it."""
    fight = table_in(journal).fight
    if fight and not fight.turns.acting:
        fight.note_the_wounded()
        if any(each.id == character.uid for each in fight.turns.choosers):
            _step_in(journal, fight, character)
            journal.end_step()


def _step_in(journal: Journal, fight: Fight, character: Character) -> None:
    with step(journal, fight, f"{character.name} stepping in"):
        fight.do(StepIn(character.uid))


def roll_initiative(
    member: Member, uid: str, character_uid: str, typed: QueryDict | None = None, meant: str = ""
) -> None:
    with writing(member) as journal:
        fight, character = _running(journal, uid), table_in(journal).editable(member, character_uid)
        if not (_is_still(fight, meant) and any(each.id == character.uid for each in fight.turns.unrolled)):
            return
        prompt = rounds.initiative_prompt(fight, character.uid)
        faces = read_real_dice(prompt, typed) if prompt and typed else ()
        if faces:
            require_real_dice(member)
        with step(journal, fight, f"{character.name}’s initiative"):
            rounds.roll_initiative(fight, character.uid, faces)


def roll_the_rest(member: Member, uid: str, meant: str = "") -> None:
    with writing_as_gm(member) as journal:
        fight = _running(journal, uid)
        if not (_is_still(fight, meant) and fight.turns.unrolled):
            return
        with step(journal, fight, "rolling the rest of the initiative"):
            while fight.turns.unrolled:
                rounds.roll_initiative(fight, fight.turns.unrolled[0].id)


def _running(journal: Journal, uid: str) -> Fight:
    fight = table_in(journal).fight
    if fight is None or fight.uid != uid:
        raise Refusal("That fight is not going on now.")
    return fight


def _is_still(fight: Fight, meant: str) -> bool:
    """Whether it is still the round that the button was drawn in. A late press must not act on the next."""
    return meant in ("", str(fight.turns.round))


def _acting_for(member: Member, fight: Fight) -> str:
    acting = [fight.characters[uid] for uid in fight.turns.acting if uid in fight.characters]
    if not (member.is_gm or any(character.answers_to(member) for character in acting)):
        raise PermissionDenied("It is not your turn.")
    return fight.name_of([fight.turns.get(uid) for uid in fight.turns.acting])
