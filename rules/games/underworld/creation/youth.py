"""Everything before the first term: characteristics, college, enlistment."""

from rules.clock import counted
from rules.dice import plus, whole_percent
from rules.games.underworld.creation.learning import raise_to, stakes_of
from rules.games.underworld.creation.life import Life, LifeEnded
from rules.games.underworld.creation.ranks import join
from rules.games.underworld.creation.throws import attempt, bonuses, consult, fixed_throw, summed, worded
from rules.games.underworld.data import CHARACTERISTICS, ORGANISATION, THROWS
from rules.games.underworld.mechanics.options import EARLY_START
from rules.games.underworld.mechanics.rolls import at_least
from rules.games.underworld.vocabulary import Characteristic, Modified
from rules.procedures import Choose, Option, Procedure, Roll, Tell, Tone

EARLY_AGE = 14


def roll_characteristics(life: Life) -> Procedure[None]:
    scores = life.sheet.characteristics
    for characteristic in Characteristic:
        row = life.book[CHARACTERISTICS][characteristic]
        rolled = yield from Roll(f"characteristic.{characteristic}", row.name, row.dice)
        scores[characteristic] = max(1, rolled.total)
    yield from Tell(f"Your profile is {scores.profile}.")


def grow_up(life: Life) -> Procedure[None]:
    path = yield from Choose("youth.path", "How does your story begin?", _paths(life))
    if path == "college":
        yield from attend_college(life)
    elif path == "early":
        life.sheet.age, life.started_early = EARLY_AGE, True


def _paths(life: Life) -> list[Option]:
    admission = life.book[THROWS][Modified.COLLEGE_ADMISSION]
    chance = at_least(admission.dice, admission.target - summed(bonuses(life, admission.id)))
    years = counted(life.book.figure("college-years"), "year")
    college = (
        f"{years} to raise Education. Your chance of a place is {whole_percent(chance)}, and trying costs nothing."
    )
    early = "Four more years before age tells, but no promotion in the first term."
    allowed = life.book.options.flag(EARLY_START.name)
    return [
        Option("street", f"Start at {life.sheet.age}", "Go straight to looking for a mentor.", weight=2),
        Option("college", "Apply to college", college, weight=2),
        Option("early", f"Start at {EARLY_AGE}", early, barred="" if allowed else "This campaign does not allow it."),
    ]


def attend_college(life: Life) -> Procedure[None]:
    if not (yield from fixed_throw(life, Modified.COLLEGE_ADMISSION)):
        yield from Tell("No college will have you.", Tone.BAD)
        return
    life.open_year("College", in_term=False)
    if not (yield from fixed_throw(life, Modified.COLLEGE_SUCCESS)):
        life.sheet.age += 1
        life.first_term_years -= 1
        yield from life.note("Dropped out after a year, which shortens the first term to three.", Tone.BAD)
        return
    life.sheet.age += life.book.figure("college-years")
    yield from _graduate(life)


def _graduate(life: Life) -> Procedure[None]:
    scores, found = life.sheet.characteristics, bonuses(life, Modified.COLLEGE_EDUCATION)
    dice = plus("1d6-2", summed(found))
    rolled = yield from Roll(life.key("college-education"), "Education gained, at least 1", dice, working=worded(found))
    gained = max(1, rolled.total)
    yield from life.note("Graduated.", Tone.GOOD)
    yield from raise_to(life, Characteristic.EDUCATION, scores.education + gained)
    if (yield from fixed_throw(life, Modified.HONOURS, stakes=stakes_of(life, Characteristic.EDUCATION))):
        yield from life.note("Took honours.", Tone.TRIUMPH)
        least = life.book.figure("honours-education")
        yield from raise_to(life, Characteristic.EDUCATION, max(least, scores.education + 1))


def enlist(life: Life) -> Procedure[None]:
    row = life.book[THROWS][Modified.ENLISTMENT]
    total = (yield from attempt(life, row.id, row.name, row.target, bonuses(life, row.id), row.dice)).total
    if total < row.target:
        raise LifeEnded(
            "Nobody will vouch for you",
            f"Enlistment came to {total}, and needed {row.target}. With no mentor, this one is left to an honest life.",
        )
    yield from Tell("A mentor takes you on.", Tone.GOOD)
    joined = yield from consult(life, "organisation", "Organisation", ORGANISATION, lambda row: row.organisation.label)
    join(life, joined.organisation)
