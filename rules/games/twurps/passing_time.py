"""What time does: bleeding, healing, study, wages and birthdays.

Everything falls due at fixed points on the clock, so the result is the same however the time is sliced.
"""

from bisect import bisect_left
from dataclasses import dataclass

from rules.clock import DAY, MINUTE, counted
from rules.games.twurps.data import CARE
from rules.games.twurps.mechanics.ageing import feels_the_years, roll_ageing, suffer_age
from rules.games.twurps.mechanics.coins import coinage
from rules.games.twurps.mechanics.jobs import MONTHS_A_YEAR, earned
from rules.games.twurps.mechanics.skills import learning_pace
from rules.games.twurps.mechanics.wounds import MOST_DAMAGE, severity, total_damage, wounds
from rules.games.twurps.moves.advancement import study
from rules.games.twurps.rows.core import Severity
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Location
from rules.inputs import Flag, Input, Option, Pick
from rules.moves import Situation
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import MOST_MONEY, find


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    def ticks(self, period: int) -> int:
        return self.end // period - self.start // period


def time_inputs(book: Rulebook) -> list[Input]:
    care = [Option(row.id, row.name) for row in book[CARE]]
    pace = book.figure("full-time-study")
    pay_day = f"On the first of each month or, unless the calendar has twelve, every {book.figure('month')} days."
    return [
        Pick("care", "How they spend it", care, default=care[0].id, help="Wounds heal faster with rest."),
        Flag("wages", "Wages are paid", default=True, help=pay_day),
        Flag("full-time", "Training full time", help=f"Study goes {pace} times as fast."),
    ]


def pass_time(situation: Situation[Person], seconds: int) -> Procedure[None]:
    book, sheet, now = situation.book, situation.actor.sheet, situation.now
    state = severity(book, sheet)
    if state is Severity.DYING and not book[CARE][situation.values.text("care")].stabilises:
        _bleed(situation, Span(now, now + seconds))
    elif state is not Severity.DEAD:
        lived = Span(now, (yield from _grow_older(situation, Span(now, now + seconds))))
        _heal(situation, lived)
        _study(situation, lived)
        _draw_wages(situation, lived)


def _bleed(situation: Situation[Person], span: Span) -> None:
    book = situation.book
    if ticks := span.ticks(book.figure("bleeding") * MINUTE):
        with situation.effect(situation.actor, "A mortal wound worsens") as sheet:
            for _ in range(min(ticks, MOST_DAMAGE)):
                if severity(book, sheet) is not Severity.DYING:
                    break
                for wound in wounds(book, sheet):
                    sheet.wounds[wound.location] += wound.level.leaves is Severity.DYING


def _months(situation: Situation[Person], moment: int) -> int:
    return situation.calendar.months(moment, situation.book.figure("month"))


def _grow_older(situation: Situation[Person], span: Span) -> Procedure[int]:
    """Returns the moment to which the character lives."""
    book, actor = situation.book, situation.actor

    def year_at(moment: int) -> int:
        return _months(situation, moment) // MONTHS_A_YEAR

    if not (years := range(year_at(span.start) + 1, year_at(span.end) + 1)):
        return span.end
    with situation.effect(actor, f"{counted(len(years), 'year')} older") as sheet:
        for year in years:
            sheet.age += 1
            if feels_the_years(book, sheet, sheet.age):
                suffer_age(sheet, (yield from roll_ageing(book, sheet, sheet.age)))
            if sheet.died_of_age:
                return bisect_left(range(span.end), year, lo=span.start, key=year_at)
    return span.end


def _heal(situation: Situation[Person], span: Span) -> None:
    points = span.ticks(situation.book[CARE][situation.values.text("care")].days * DAY)
    if points and total_damage(situation.actor.sheet):
        with situation.effect(situation.actor, "Wounds heal") as sheet:
            for location in Location:
                sheet.wounds[location] = max(sheet.wounds[location] - points, 0)


def _study(situation: Situation[Person], span: Span) -> None:
    book, sheet = situation.book, situation.actor.sheet
    if span.ticks(DAY) and (skill := find(sheet.skills, sheet.studying)):
        pace = book.figure("full-time-study") if situation.values.flag("full-time") else 1
        after = skill.model_copy()
        study(book, after, span.ticks(DAY) * pace * learning_pace(book))
        label = f"{skill.name} +{after.score - skill.score}" if after.score > skill.score else f"Studies {skill.name}"
        with situation.effect(situation.actor, label):
            skill.score, skill.studied = after.score, after.studied


def _draw_wages(situation: Situation[Person], span: Span) -> None:
    book, sheet = situation.book, situation.actor.sheet
    if not (sheet.job.employed and situation.values.flag("wages")):
        return
    due = earned(book, sheet, _months(situation, span.start), _months(situation, span.end))
    if paid := min(due, MOST_MONEY - sheet.money):
        with situation.effect(situation.actor, f"Wages of {coinage(book).show(paid)}"):
            sheet.money += paid
