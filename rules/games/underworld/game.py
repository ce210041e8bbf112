from collections.abc import Iterator, Sequence

from rules.calendars.known import CalendarKind
from rules.game import Acquaintance, Game
from rules.games.underworld import creation, passing_time
from rules.games.underworld.combat import AlternatingSides
from rules.games.underworld.creation.life import SECTIONS
from rules.games.underworld.data import CREDITS, FIGURES, SKILLS, TABLES, WEAPONS
from rules.games.underworld.layout import lay_out
from rules.games.underworld.mechanics.equipment import describe, goods, item_of, wares
from rules.games.underworld.mechanics.options import OPTIONS
from rules.games.underworld.moves.attacks import Attack, RefillMagazine
from rules.games.underworld.moves.bribes import Bribe
from rules.games.underworld.moves.checks import Check
from rules.games.underworld.moves.courtesy import OVERDUE, CourtesyCall, Land, LandTheParty
from rules.games.underworld.moves.healing import Damage, FirstAid, Heal
from rules.games.underworld.sheet import Skill, UnderworldSheet
from rules.games.underworld.summary import as_text, broken_rules, dice_values, stat_figures, summarise
from rules.limits import Excess
from rules.money import Currency
from rules.rulebook import Rulebook
from rules.sheets import Entry, Item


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
    calendar = CalendarKind.IMPERIAL
    first_date = "001-1116"
    abbreviations = {
        "Cr": "Credits, the unit of money.",
        "Dex": "Dexterity.",
        "Edu": "Education.",
        "End": "Endurance.",
        "Int": "Intelligence.",
        "Soc": "Social Standing.",
        "Str": "Strength.",
    }
    tables = TABLES
    figure_table = FIGURES
    points = ("brownie_points",)

    sheet_type = UnderworldSheet
    moves = (
        *(Check(), Attack(), RefillMagazine(), FirstAid(), Bribe(), Land(), CourtesyCall()),
        *(LandTheParty(), Damage(), Heal()),
    )
    combat = AlternatingSides()

    create = staticmethod(creation.create)
    layout = staticmethod(lay_out)
    as_text = staticmethod(as_text)
    dice_values = staticmethod(dice_values)
    wares = staticmethod(wares)
    time_inputs = staticmethod(passing_time.time_inputs)
    pass_time = staticmethod(passing_time.pass_time)
    summary = staticmethod(summarise)
    describe = staticmethod(describe)
    stat_figures = staticmethod(stat_figures)

    def blank(self, book: Rulebook) -> UnderworldSheet:
        return UnderworldSheet()

    def currency(self, book: Rulebook) -> Currency:
        return CREDITS

    def broken_rules(self, book: Rulebook, sheet: UnderworldSheet) -> Sequence[str]:
        return list(broken_rules(book, sheet))

    def acquaintances(self, book: Rulebook, sheet: UnderworldSheet) -> Sequence[Acquaintance]:
        return [Acquaintance(each.id, each.name, each.about) for each in sheet.connections]

    def stock(self, book: Rulebook, list_name: str) -> Sequence[Entry]:
        match list_name:
            case "skills":
                return [Skill.from_row(row) for row in book[SKILLS]]
            case "gear":
                return [item_of(row) for row in goods(book)]
            case "conditions":
                return [OVERDUE.model_copy()]
        return ()

    def capacity(self, item: Item) -> int:
        return weapon.magazine if (weapon := item.as_row(WEAPONS)) else 0

    def excesses(self, book: Rulebook, sheet: UnderworldSheet) -> Iterator[Excess]:
        yield from super().excesses(book, sheet)
        if sheet.treated > sheet.damage:
            words = f"{sheet.treated:,} damage treated, out of {sheet.damage:,}"
            yield Excess(("damage", "treated"), sheet.treated - sheet.damage, words)


GAME = Underworld()
