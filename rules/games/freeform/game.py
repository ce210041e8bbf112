from collections.abc import Iterator, Mapping, Sequence

from rules.game import Created, Game, Lost
from rules.games.freeform import creation, mechanics, summary
from rules.games.freeform.combat import Rounds
from rules.games.freeform.data import CONDITIONS, LAYOUT, OPPONENTS, OPTIONS, STARTERS
from rules.games.freeform.layout import Layout, carried_in, lay_out
from rules.games.freeform.mechanics import overhealed
from rules.games.freeform.moves import Attack, Check, Damage, Heal
from rules.games.freeform.sheet import Persona
from rules.layouts.faults import faults_in
from rules.limits import Excess
from rules.money import Currency
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import Condition, Entry, Summary


class Freeform(Game[Persona]):
    slug = "freeform"
    title = "Freeform"
    blurb = "Any other game. You lay out the sheet and its rolls, and the wizard, table and tracker follow."
    credit = "The starting layouts are Tablekeep’s own, and follow no published game."
    sections = creation.SECTIONS
    settings = STARTERS
    setting_noun = "starting layout"
    options = OPTIONS
    tables = (LAYOUT, OPPONENTS, CONDITIONS)
    layout_table = LAYOUT

    sheet_type = Persona
    moves = (Check(), Attack(), Damage(), Heal())
    combat = Rounds()

    def create(self, book: Rulebook) -> Procedure[Created[Persona] | Lost]:
        return creation.create(book)

    def blank(self, book: Rulebook) -> Persona:
        return mechanics.fitted(book, Persona())

    def fitted(self, book: Rulebook, sheet: Persona) -> Persona:
        return mechanics.fitted(book, sheet)

    def pinned(self, book: Rulebook, sheet: Persona) -> Persona:
        return mechanics.pinned(book, sheet)

    def carried_in(self, book: Rulebook, sheet: Persona) -> tuple[Persona, Sequence[str]]:
        return carried_in(book, sheet)

    def currency(self, book: Rulebook) -> Currency:
        coin = " ".join(book.options.text("coin").replace("{", "").replace("}", "").split()) or "coins"
        return Currency(coin, f"{{}} {coin}" if any(map(str.isalnum, coin)) else f"{coin}{{}}")

    def summary(self, book: Rulebook, sheet: Persona) -> Summary:
        return summary.summarise(book, sheet)

    def layout(self, book: Rulebook, sheet: Persona) -> Layout:
        return lay_out(book, sheet)

    def as_text(self, book: Rulebook, sheet: Persona) -> str:
        return summary.write_out(book, sheet)

    def dice_values(self, book: Rulebook, sheet: Persona) -> Mapping[str, int]:
        return mechanics.dice_values(book, sheet)

    def broken_rules(self, book: Rulebook, sheet: Persona) -> Sequence[str]:
        return list(summary.broken_rules(book, sheet))

    def excesses(self, book: Rulebook, sheet: Persona) -> Iterator[Excess]:
        return overhealed(book, sheet)

    def guide(self, book: Rulebook) -> Layout:
        return lay_out(book, Persona())

    def obstacles(self, book: Rulebook) -> Sequence[str]:
        return [str(fault) for fault in faults_in(book[LAYOUT].rows)]

    def stock(self, book: Rulebook, list_name: str) -> Sequence[Entry]:
        return [Condition(id=row.id, name=row.name) for row in book[CONDITIONS]] if list_name == "conditions" else ()


GAME = Freeform()
