"""The career: term after term, year after year."""

from rules.clock import counted
from rules.dice import Dice, Die
from rules.games.underworld.creation.ageing import grow_older, threats_at
from rules.games.underworld.creation.assignments import resolve_assignment, special_duty
from rules.games.underworld.creation.learning import can_gain, gain, improve, roll_for_skill
from rules.games.underworld.creation.life import CAREER, YEARS_IN_A_TERM, Life
from rules.games.underworld.creation.ranks import joining, transfer
from rules.games.underworld.creation.throws import consult, lines_of, raise_roll
from rules.games.underworld.data import (
    AREA,
    ASSIGNMENT_RESOLUTION,
    ASSIGNMENTS,
    CIVILIAN_CAREERS,
    DIVERSIONS,
    ORGANISATION_SKILLS,
)
from rules.games.underworld.mechanics.skills import STREETWISE
from rules.games.underworld.rows.career import CivilianCareer
from rules.games.underworld.vocabulary import Area, Fate
from rules.procedures import Choose, Option, Procedure, Roll, Stage, Tell, Tone

# The article sets neither limit. They keep a career finite whatever tables a GM writes.
MOST_TERMS = 25
MOST_TRANSFERS_A_YEAR = 4

AREA_LINES = {
    Area.ON_PLANET: ("Your work is On-planet.", Tone.PLAIN),
    Area.OFF_PLANET: ("Your work takes you Off-planet.", Tone.PLAIN),
    Area.PRISON: ("Old crimes catch up with you: Prison.", Tone.BAD),
}


def serve(life: Life) -> Procedure[None]:
    yield from serve_term(life)
    while not life.discharge and (yield from _reenlists(life)):
        yield from serve_term(life)
    if life.discharge is Fate.CIVILIAN_TERM:
        yield from civilian_term(life)


def serve_term(life: Life) -> Procedure[None]:
    sheet = life.sheet
    sheet.terms += 1
    term = life.place = f"term.{sheet.terms}"
    yield from Stage(CAREER, sheet, f"Term {sheet.terms}, from age {sheet.age}")
    yield from settle_area(life, "area")
    for year in range(1, (life.first_term_years if sheet.terms == 1 else YEARS_IN_A_TERM) + 1):
        if life.discharge:
            return
        life.place = f"{term}.year.{year}"
        yield from train(life) if sheet.terms == year == 1 else serve_year(life)
        sheet.age += 1
    life.place = term
    yield from Stage(CAREER, sheet, f"End of term {sheet.terms}, age {sheet.age}")
    yield from grow_older(life)


def settle_area(life: Life, name: str) -> Procedure[None]:
    if life.sheet.terms <= life.imprisoned_through:
        life.area = Area.PRISON
        yield from Tell("Your sentence keeps you in Prison.", Tone.BAD)
        return
    if life.sheet.terms == 1:
        life.area = Area.ON_PLANET
    else:
        life.area = (yield from consult(life, name, "Area", AREA, lambda row: row.area.label)).area
    yield from Tell(*AREA_LINES[life.area])


def train(life: Life) -> Procedure[None]:
    life.open_year("Initial training")
    life.post_to("Initial training")
    yield from life.note(joining(life))
    yield from Tell(f"Age {life.sheet.age}: a year of training under your mentor.")
    yield from improve(life, STREETWISE)
    yield from roll_for_skill(life, ORGANISATION_SKILLS, life.organisation)


def serve_year(life: Life) -> Procedure[None]:
    life.open_year("A new year")
    for transfers in range(MOST_TRANSFERS_A_YEAR):
        again = f".{transfers + 1}" if transfers else ""
        posting = yield from _roll_assignment(life, f"assignment{again}")
        if posting == "special-duty":
            return (yield from special_duty(life))
        if posting != "transfer":
            return (yield from resolve_assignment(life, life.book[ASSIGNMENT_RESOLUTION][posting]))
        yield from transfer(life, f"transfer{again}")
        yield from settle_area(life, f"area{again}")
    life.post_to("Between employers")
    yield from life.note("The year went by in moving.")


def _roll_assignment(life: Life, name: str) -> Procedure[str]:
    book, column = life.book, life.area.column

    def named(posting: str) -> str:
        return (book[DIVERSIONS].get(posting) or book[ASSIGNMENT_RESOLUTION][posting]).name

    title = f"Assignment at {life.sheet.age}"
    row = yield from consult(life, name, title, ASSIGNMENTS, lambda row: named(getattr(row, column)), column=column)
    return str(getattr(row, column))


def _reenlists(life: Life) -> Procedure[bool]:
    sheet, terms = life.sheet, life.sheet.terms
    if terms >= MOST_TERMS:
        yield from Tell(f"After {terms} terms it is time to retire.")
        return False
    prospects = "Four more years, and one more roll for benefits."
    if terms < life.imprisoned_through:
        prospects += " You will spend them in Prison."
    if threats_at(life, sheet.age + YEARS_IN_A_TERM):
        prospects += " Age may take its toll."
    options = [
        Option("reenlist", "Serve another term", prospects),
        Option("muster-out", "Muster out", f"Retire at {sheet.age}, with {counted(terms, 'roll')} for benefits."),
    ]

    def advice(dice: Dice) -> str:
        return "reenlist" if dice.throw(Die(4)) + 1 > terms else "muster-out"

    title = f"Term {terms} is over. Do you stay in?"
    return (yield from Choose(life.key("reenlist"), title, options, advice=advice)) == "reenlist"


def civilian_term(life: Life) -> Procedure[None]:
    """The one honest term that a Discharge can bring."""
    sheet, careers = life.sheet, life.book[CIVILIAN_CAREERS]
    options = [_option(life, career) for career in careers]
    if all(option.barred for option in options):
        yield from Tell("No honest career will take you.")
        return
    life.place = "civilian"
    sheet.terms += 1
    yield from Stage(CAREER, sheet, f"An honest term, from age {sheet.age}")
    career = careers[(yield from Choose(life.key("career"), "You go straight for four years. As what?", options))]
    life.open_year(career.name)
    sheet.career[-1].setting = "An honest living"
    for number in range(1, career.rolls + 1):
        yield from _learn(life, f"skill.{number}", career)
    sheet.age += YEARS_IN_A_TERM
    yield from Stage(CAREER, sheet, f"End of the honest term, age {sheet.age}")
    yield from grow_older(life)


def _learn(life: Life, name: str, career: CivilianCareer) -> Procedure[None]:
    title, sides = f"{career.name} skills", len(career.skills)
    lines = lines_of([(str(face), life.name_of(skill)) for face, skill in enumerate(career.skills, 1)])
    rolled = yield from Roll(life.key(name), title, f"1d{sides}", help=lines)

    def skill(points: int) -> str:
        return career.skills[min(rolled.total + points, sides) - 1]

    spent = yield from raise_roll(
        life,
        name,
        title,
        lambda points: life.name_of(skill(points)),
        of_use=lambda points: can_gain(life, skill(points)),
    )
    yield from gain(life, name, skill(spent))


def _option(life: Life, career: CivilianCareer) -> Option:
    barred = ""
    if career.needs and life.sheet.characteristics[career.needs] < career.least:
        barred = f"Needs {career.needs.label} {career.least} or more."
    skills = ", ".join(map(life.name_of, dict.fromkeys(career.skills)))
    return Option(career.id, career.name, f"{counted(career.rolls, 'roll')} among {skills}.", barred=barred)
