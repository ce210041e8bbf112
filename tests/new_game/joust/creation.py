from rules.game import Created
from rules.procedures import Choose, Option, Procedure, Roll, Stage, Write
from rules.rulebook import Rulebook

from .sheet import Knight

SCHOOLS = [Option("court", "At court", "Skill 2"), Option("war", "At war", "Skill 1, and 2 more stamina")]


def create(book: Rulebook) -> Procedure[Created[Knight]]:
    knight = Knight()
    yield Stage("Training", knight)
    knight.stamina = (yield from Roll("stamina", "Stamina", "1d6+3")).total
    if (yield from Choose("school", "Where did you learn?", SCHOOLS)) == "court":
        knight.skill = 2
    else:
        knight.skill, knight.stamina = 1, knight.stamina + 2
    return Created((yield from Write("name", "Your name", suggestions=["Aldith", "Baldwin"])), knight)
