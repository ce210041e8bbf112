"""Standing in a syndicate or a gang, and moving between them."""

from rules.games.underworld.creation.life import Life
from rules.games.underworld.creation.throws import attempt, bonuses, consult, make_up, summed
from rules.games.underworld.data import RANKS, TRANSFER
from rules.games.underworld.mechanics.rolls import at_least
from rules.games.underworld.vocabulary import Modified, Organisation
from rules.procedures import Procedure, Roll, Tone

LEADER, FOLLOWER = "Leader", "Follower"
MADE_AT_ONCE = 12


def join(life: Life, organisation: Organisation) -> None:
    """Rank carries over only from one syndicate to another, and then less one."""
    sheet = life.sheet
    between_syndicates = sheet.organisation is organisation is Organisation.SYNDICATE
    sheet.organisation = organisation
    if organisation is Organisation.SYNDICATE:
        hold_rank(life, max(0, life.rank - 1) if between_syndicates else 0)
    else:
        sheet.rank, sheet.made = FOLLOWER if organisation is Organisation.GANG else "", False


def hold_rank(life: Life, position: int) -> None:
    rank = life.book[RANKS].rows[position]
    life.rank, life.sheet.rank, life.sheet.made = position, rank.name, rank.made


def joining(life: Life, *, another: bool = False) -> str:
    if life.organisation is Organisation.INDEPENDENT:
        return f"Set up as an independent operator{' on new turf' if another else ''}."
    return f"Joined {'a new' if another else 'a'} {life.organisation}, ranked {life.sheet.rank}."


def transfer(life: Life, name: str) -> Procedure[None]:
    row = yield from consult(life, name, "Transfer", TRANSFER, lambda row: row.organisation.label)
    another = row.organisation is life.organisation
    join(life, row.organisation)
    yield from life.note(joining(life, another=another))


def seek_promotion(life: Life, target: int) -> Procedure[None]:
    if life.started_early and life.sheet.terms == 1:
        return
    if life.organisation is Organisation.SYNDICATE:
        yield from _rise_in_the_syndicate(life, target)
    elif life.organisation is Organisation.GANG:
        yield from _contend_for_the_gang(life)


def _rise_in_the_syndicate(life: Life, target: int) -> Procedure[None]:
    sheet, ranks = life.sheet, life.book[RANKS].rows
    if life.rank == len(ranks) - 1 or (sheet.made and life.promoted_as_made_in == sheet.terms):
        return
    found = bonuses(life, Modified.PROMOTION)
    shortcut = None if sheet.made else next((at for at in range(life.rank, len(ranks)) if ranks[at].made), None)
    if shortcut is not None:
        target = min(target, MADE_AT_ONCE + summed(found))
    rolled = yield from attempt(life, "promotion", "Promotion", target, found)
    short = target - rolled.total
    if shortcut is not None and sum(rolled.faces) == MADE_AT_ONCE:
        yield from _promote(life, shortcut)
    elif short <= 0 or (yield from make_up(life, "promotion", "Promotion", short)):
        yield from _promote(life, life.rank + 1)


def _promote(life: Life, position: int) -> Procedure[None]:
    sheet, was_made = life.sheet, life.sheet.made
    hold_rank(life, position)
    if sheet.made:
        life.promoted_as_made_in = sheet.terms
    if sheet.made and not was_made:
        yield from life.note(f"Made: one of the family now, ranked {sheet.rank}.", Tone.TRIUMPH)
        yield from life.gain_connection(["A sponsor in the family"])
    else:
        yield from life.note(f"Promoted to {sheet.rank}.", Tone.GOOD)


def _contend_for_the_gang(life: Life) -> Procedure[None]:
    """A gang's lead is never settled, so each throw can win or lose it."""
    sheet = life.sheet
    chance = 1 - at_least("2d6", sheet.terms)
    if not chance:
        return
    title, working = "Leading the gang", f"Less than the {sheet.terms} terms served"
    target = f"{sheet.terms - 1} or less"
    rolled = yield from Roll(life.key("leadership"), title, "2d6", target=target, working=working, chance=chance)
    short = rolled.total - sheet.terms + 1
    leads = short <= 0 or (yield from make_up(life, "leadership", title, short))
    if leads and sheet.rank != LEADER:
        yield from life.note("Became a leader of the gang.", Tone.TRIUMPH)
    elif not leads and sheet.rank == LEADER:
        yield from life.note("Lost the lead of the gang.", Tone.BAD)
    sheet.rank = LEADER if leads else FOLLOWER
