from collections.abc import Iterator, Mapping, Sequence

from rules.game import Created, Game, Lost
from rules.games.underworld import creation, passing_time, summary
from rules.games.underworld.combat import AlternatingSides
from rules.games.underworld.creation.life import SECTIONS
from rules.games.underworld.data import CREDITS, FIGURES, SKILLS, TABLES, WEAPONS
from rules.games.underworld.layout import Layout, lay_out
from rules.games.underworld.mechanics.equipment import goods, item_of, wares
from rules.games.underworld.mechanics.options import OPTIONS
from rules.games.underworld.moves.attacks import Attack, RefillMagazine
from rules.games.underworld.moves.bribes import Bribe
from rules.games.underworld.moves.checks import Check
from rules.games.underworld.moves.courtesy import OVERDUE, CourtesyCall, Land, LandTheParty
from rules.games.underworld.moves.healing import FirstAid, Harm, Heal
from rules.games.underworld.sheet import Skill, UnderworldSheet
from rules.inputs import Input
from rules.limits import Excess
from rules.money import Currency
from rules.moves import Situation
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import Entry, Item, Summary
from rules.wares import Ware


class Underworld(Game[UnderworldSheet]):
    slug = "underworld"
    title = "Underworld for MegaTraveller"
    blurb = "Smugglers, gangsters and made men of the far future, each lived year by year before play begins. Two dice."
    credit = (
        "“Underworld Characters” is by Harry Bryan (Freelance Traveller, September 2012). "
        "MegaTraveller was published by Game Designers' Workshop. This is an unofficial aid."
    )
    sections = SECTIONS
    options = OPTIONS
    tables = TABLES
    figure_table = FIGURES
    points = ("brownie_points",)

    sheet_type = UnderworldSheet
    moves = (
        Check(),
        Attack(),
        RefillMagazine(),
        FirstAid(),
        Bribe(),
        Land(),
        CourtesyCall(),
        LandTheParty(),
        Harm(),
        Heal(),
    )
    combat = AlternatingSides()

    def create(self, book: Rulebook) -> Procedure[Created[UnderworldSheet] | Lost]:
        return creation.create(book)

    def blank(self, book: Rulebook) -> UnderworldSheet:
        return UnderworldSheet()

    def currency(self, book: Rulebook) -> Currency:
        return CREDITS

    def summary(self, book: Rulebook, sheet: UnderworldSheet) -> Summary:
        return summary.summarise(sheet)

    def layout(self, book: Rulebook, sheet: UnderworldSheet) -> Layout:
        return lay_out(book, sheet)

    def as_text(self, book: Rulebook, sheet: UnderworldSheet) -> str:
        return summary.write_out(sheet)

    def dice_values(self, book: Rulebook, sheet: UnderworldSheet) -> Mapping[str, int]:
        return summary.dice_values(sheet)

    def broken_rules(self, book: Rulebook, sheet: UnderworldSheet) -> Sequence[str]:
        return list(summary.broken_rules(sheet))

    def stock(self, book: Rulebook, list_name: str) -> Sequence[Entry]:
        match list_name:
            case "skills":
                return [Skill.from_row(row) for row in book[SKILLS]]
            case "gear":
                return [item_of(row) for row in goods(book)]
            case "conditions":
                return [OVERDUE.model_copy()]
        return ()

    def wares(self, book: Rulebook) -> Sequence[Ware]:
        return wares(book)

    def capacity(self, item: Item) -> int:
        return weapon.magazine if (weapon := item.as_row(WEAPONS)) else 0

    def excesses(self, book: Rulebook, sheet: UnderworldSheet) -> Iterator[Excess]:
        yield from super().excesses(book, sheet)
        if sheet.treated > sheet.damage:
            words = f"{sheet.treated:,} damage treated, out of {sheet.damage:,}"
            yield Excess(("damage", "treated"), sheet.treated - sheet.damage, words)

    def time_inputs(self, book: Rulebook) -> Sequence[Input]:
        return passing_time.inputs(book)

    def pass_time(self, situation: Situation[UnderworldSheet], seconds: int) -> Procedure[None]:
        return passing_time.pass_time(situation, seconds)


GAME = Underworld()
