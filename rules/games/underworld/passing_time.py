"""What passing time does. Everything hangs on fixed moments of the clock, so how time is sliced makes no difference."""

from collections.abc import Sequence

from rules.calendars.calendar import Date
from rules.clock import DAY, Moment, counted
from rules.games.underworld.data import RECOVERY, THROWS
from rules.games.underworld.mechanics.rolls import at_least
from rules.games.underworld.mechanics.wounds import is_dead, mend
from rules.games.underworld.moves.courtesy import let_the_call_lapse
from rules.games.underworld.sheet import DAYS_IN_A_YEAR, UnderworldSheet
from rules.games.underworld.vocabulary import Organisation
from rules.inputs import Input, Option, Pick
from rules.moves import Situation
from rules.procedures import GM, Procedure, Roll, Tell, Tone
from rules.rulebook import Rulebook

CALLERS = {Organisation.SYNDICATE: "the syndicate", Organisation.GANG: "the gang"}


def time_inputs(book: Rulebook) -> Sequence[Input]:
    options = [Option(row.id, row.name, f"Heals {counted(row.points, 'point')} a day") for row in book[RECOVERY]]
    return [Pick("recovery", "The time is spent", options)]


def pass_time(situation: Situation[UnderworldSheet], seconds: int) -> Procedure[None]:
    if is_dead(situation.actor.sheet):
        return
    yield from let_the_call_lapse(situation, seconds)
    yield from _recover(situation, seconds)
    yield from _mark_anniversaries(situation, seconds)


def _recover(situation: Situation[UnderworldSheet], seconds: int) -> Procedure[None]:
    midnights = (situation.now + seconds) // DAY - situation.now // DAY
    if not (midnights and situation.actor.sheet.damage):
        return
    daily = situation.book[RECOVERY][situation.values.text("recovery")].points
    if points := min(midnights * daily, situation.actor.sheet.damage):
        with situation.effect(situation.actor, f"{points} healed") as sheet:
            mend(sheet, points)
        yield from Tell(f"Heals {counted(points, 'point')} of damage.", Tone.GOOD, about=situation.actor.id)


def _mark_anniversaries(situation: Situation[UnderworldSheet], seconds: int) -> Procedure[None]:
    actor = situation.actor
    if actor.sheet.anniversary is None:
        return
    start, end = map(situation.calendar.moment, (situation.now, situation.now + seconds))
    for day in _days_numbered(actor.sheet.anniversary, start, end):
        row = situation.book[THROWS]["anniversary-call"]
        chance = at_least(row.dice, row.target)
        rolled = yield from Roll(
            f"anniversary.{day}", row.name, row.dice, who=GM, target=f"{row.target}+", chance=chance
        )
        if rolled.total < row.target:
            yield from Tell(f"The anniversary of {actor.name}'s retirement passes quietly.", about=GM)
        else:
            caller = CALLERS.get(actor.sheet.organisation or Organisation.INDEPENDENT, "an old client")
            yield from Tell(
                f"On the anniversary of retirement, {caller} has a job for {actor.name}.", Tone.BAD, about=GM
            )


def _days_numbered(number: int, start: Moment, end: Moment) -> Sequence[int]:
    """The days that begin between two moments and have this number in their year, as the campaign's clock shows it."""
    if (calendar := start.calendar).has_years:
        years = range(calendar.date_of(start.day).year, calendar.date_of(end.day).year + 1)
        days = (calendar.number_of(Date(year, 0, min(number, sum(calendar.lengths(year))))) for year in years)
        return [day for day in days if start.day < day <= end.day]
    tomorrow = start.day + 1
    return range(tomorrow + (number - tomorrow) % DAYS_IN_A_YEAR, end.day + 1, DAYS_IN_A_YEAR)
