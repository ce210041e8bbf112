from collections.abc import Mapping

from rules.game import Created, Game
from rules.money import Currency
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import Summary, Track

from . import creation
from .combat import Passes
from .data import RIVALS
from .moves import Charge, Feat
from .sheet import Knight


class Joust(Game[Knight]):
    slug = "joust"
    title = "Joust"
    blurb = "Knights knock each other off horses."
    credit = "Joust is the example in Tablekeep’s manual."
    character_noun = "knight"
    sections = ("Training",)
    tables = (RIVALS,)

    sheet_type = Knight
    moves = (Feat(), Charge())
    combat = Passes()

    def create(self, book: Rulebook) -> Procedure[Created[Knight]]:
        return creation.create(book)

    def blank(self, book: Rulebook) -> Knight:
        return Knight()

    def currency(self, book: Rulebook) -> Currency:
        return Currency("marks", "{} marks")

    def summary(self, book: Rulebook, sheet: Knight) -> Summary:
        left = sheet.stamina - sheet.wounds
        state = "fresh" if not sheet.wounds else "bruised" if left > 0 else "unhorsed"
        return Summary("Knight", state, (Track("Stamina", left, sheet.stamina),), out_of_action=left <= 0)

    def layout(self, book: Rulebook, sheet: Knight) -> dict[str, int]:
        return {"stamina_left": sheet.stamina - sheet.wounds}

    def as_text(self, book: Rulebook, sheet: Knight) -> str:
        return f"Skill {sheet.skill}, stamina {sheet.stamina}"

    def dice_values(self, book: Rulebook, sheet: Knight) -> Mapping[str, int]:
        return {"Skill": sheet.skill}


GAME = Joust()
