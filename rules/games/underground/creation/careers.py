"""The optional years of service."""

from fractions import Fraction
from itertools import product

from rules.games.underground.data import CATASTROPHES, DECORATIONS, RANKS, SPOILS, suggestions
from rules.games.underground.mechanics.equipment import DOLLARS, issue
from rules.games.underground.mechanics.skills import named
from rules.games.underground.rows import ServiceEvent
from rules.games.underground.sheet import Veteran
from rules.inputs import Option
from rules.procedures import Choose, Procedure, Roll, Stage, Tell, Tone, Write
from rules.rulebook import Rulebook
from rules.sheets import Entry, free_id
from rules.tables import TableFile

SECTION = "Service"
YEARS = (4, 5, 6)
TOTALS = [a + b for a, b in product(range(1, 11), repeat=2)]


class Career:
    def __init__(self, book: Rulebook, sheet: Veteran) -> None:
        self.book, self.sheet = book, sheet
        self.year = self.promotions = self.flashbacks = 0

    def serve(self) -> Procedure[None]:
        book, sheet = self.book, self.sheet
        sheet.money, sheet.rank = book.figure("savings"), book[RANKS].rows[0].name
        yield from Stage(SECTION, sheet)
        lengths = [Option(str(years), f"{years} years", f"{5 * years} rolls") for years in YEARS]
        skip = Option("0", "Skip the war years", "No promotions, no trophies and no scars.", weight=0)
        explained = "Each year may bring a promotion, a decoration, a contact or trophy, a flashback or a catastrophe."
        sheet.years = int((yield from Choose("years", "How long did you serve?", [*lengths, skip], help=explained)))
        while self.year < sheet.years:
            self.year += 1
            yield from Stage(SECTION, sheet, f"Year {self.year}")
            yield from self._a_year()
        if self.flashbacks:
            yield from Stage(SECTION, sheet, "Coming home")
            yield from self._name_triggers()

    def _a_year(self) -> Procedure[None]:
        if (yield from self._throw("promotion", "Promotion")):
            yield from self._promote()
        if (yield from self._throw("decoration", "Decoration")):
            yield from self._befall(DECORATIONS, "Which decoration", Tone.GOOD)
        if (yield from self._throw("spoils", "Contact or trophy")):
            yield from self._befall(SPOILS, "Which contact or trophy", Tone.GOOD)
        if (yield from self._throw("flashback", "Flashback")):
            self.flashbacks += 1
            yield from Tell("Something from this year will keep coming back.", Tone.BAD)
        if (yield from self._throw("catastrophe", "Catastrophe")):
            yield from self._befall(CATASTROPHES, "Which catastrophe", Tone.DISASTER)

    def _throw(self, what: str, title: str) -> Procedure[bool]:
        needed = self.book.figure(what)
        chance = Fraction(sum(total >= needed for total in TOTALS), len(TOTALS))
        rolled = yield from Roll(f"year.{self.year}.{what}", title, "2d10", target=f"{needed}+", chance=chance)
        return rolled.total >= needed

    def _promote(self) -> Procedure[None]:
        ranks, pay = self.book[RANKS].rows, self.book.figure("promotion-pay")
        self.promotions += 1
        self.sheet.rank = ranks[min(self.promotions, len(ranks) - 1)].name
        self.sheet.money += pay
        yield from Tell(f"Promoted to {self.sheet.rank}, which is worth {DOLLARS.show(pay)}.", Tone.GOOD)

    def _befall(self, file: TableFile[ServiceEvent], title: str, tone: Tone) -> Procedure[None]:
        sheet, table = self.sheet, self.book[file]
        row = table.at((yield from Roll(f"year.{self.year}.{file.slug}.which", title, table.dice or "1d10")).total)
        sheet.record.append(Entry(id=free_id(sheet.record, row.id), name=row.name))
        sheet.money = max(sheet.money + row.money, 0)
        words = [f"{row.name}. {row.about}", f"({DOLLARS.show(row.money)})" if row.money else ""]
        if row.weakens:
            sheet.attributes[row.weakens] -= 1
            words.append(f"({row.weakens.label} −1)")
        if row.gear:
            issue(self.book, sheet, [row.gear])
        yield from Tell(" ".join(filter(None, words)), tone)

    def _name_triggers(self) -> Procedure[None]:
        names: list[str] = []
        for number in range(1, self.flashbacks + 1):
            unused = [each for each in suggestions(self.book, "triggers") if each not in names] or ["Gunfire"]
            title = f"What sets off flashback {number} of {self.flashbacks}?"
            explained = "While it is near, you gain 1 Stress a Turn."
            names.append((yield from Write(f"trigger.{number}", title, suggestions=unused, help=explained)))
            self.sheet.triggers = named(names)
