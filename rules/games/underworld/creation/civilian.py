"""The one honest term that a Discharge can bring."""

from rules.clock import counted
from rules.games.underworld.creation.ageing import grow_older
from rules.games.underworld.creation.learning import can_gain, gain
from rules.games.underworld.creation.life import CAREER, YEARS_IN_A_TERM, Life
from rules.games.underworld.creation.throws import lines_of, raise_roll
from rules.games.underworld.data import CIVILIAN_CAREERS
from rules.games.underworld.rows.career import CivilianCareer
from rules.procedures import Choose, Option, Procedure, Roll, Stage, Tell


def civilian_term(life: Life) -> Procedure[None]:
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
