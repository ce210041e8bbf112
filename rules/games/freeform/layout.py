"""What the sheet's template draws, including the values that the layout has no field for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.dice import DiceError, simplified
from rules.games.freeform.data import LAYOUT
from rules.games.freeform.mechanics import Figures, figures_of, fitted
from rules.games.freeform.sheet import Amount, Gauge, Listed, Listing, Passage, Persona, Words
from rules.grids.ids import claim_id
from rules.layouts.fields import Field, FieldKind, sections_of
from rules.layouts.formulas import LABEL, MODIFIER, REFERENCE, filled_in, work_out
from rules.layouts.revising import id_called
from rules.rulebook import Rulebook
from rules.sheets import find
from rules.tables import Table

STORES = {
    FieldKind.NUMBER: "numbers",
    FieldKind.TRACK: "tracks",
    FieldKind.TEXT: "texts",
    FieldKind.PASSAGE: "passages",
    FieldKind.LIST: "lists",
}
# Neighbours of these kinds are drawn together.
RUNS = {FieldKind.NUMBER: "figures", FieldKind.DERIVED: "figures", FieldKind.PASSAGE: "text", FieldKind.ATTACK: "roll"}

Held = Amount | Gauge | Words | Passage | Listing


@dataclass(frozen=True)
class Cell:
    field: Field
    words: str
    value: int = 0
    maximum: int = 0
    entries: Sequence[Listed] = ()
    trouble: str = ""

    @property
    def rule(self) -> str:
        """The formula, without the marks that only the dice need."""
        return _described(self.field, *map(_spoken, (self.field.formula, self.field.target, self.field.damage)))


@dataclass(frozen=True)
class Box:
    id: str
    name: str
    hint: str
    cells: list[Cell]

    @property
    def noted(self) -> list[Cell]:
        """The cells that hold a character's values."""
        return [cell for cell in self.cells if cell.words and cell.field.kind not in (FieldKind.ROLL, FieldKind.ATTACK)]

    @property
    def ruled(self) -> list[Cell]:
        """The cells that have a formula to show."""
        plain = (FieldKind.NUMBER, FieldKind.TEXT, FieldKind.PASSAGE)
        return [cell for cell in self.cells if cell.field.kind not in plain and cell.rule]

    @property
    def runs(self) -> list[tuple[str, list[Cell]]]:
        grouped = groupby(self.cells, lambda cell: RUNS.get(cell.field.kind) or str(cell.field.kind))
        return [(style, list(cells)) for style, cells in grouped]


@dataclass(frozen=True)
class Orphan:
    """Something entered in a field that has since been removed, or has become another kind."""

    store: str
    entry: Held
    words: str
    why: str


@dataclass(frozen=True)
class Layout:
    boxes: list[Box]
    set_aside: list[Orphan]


def lay_out(book: Rulebook, sheet: Persona) -> Layout:
    sheet, figures = fitted(book, sheet), figures_of(book, sheet)
    boxes = [
        Box(
            each.id,
            each.name,
            each.heading.hint if each.heading else "",
            [_cell(row, sheet, figures) for row in each.fields],
        )
        for each in sections_of(book[LAYOUT])
    ]
    return Layout(boxes, list(_orphans(book, sheet)))


def _cell(row: Field, sheet: Persona, figures: Figures) -> Cell:
    values, trouble = figures.values, figures.troubles.get(row.id, "")
    if row.kind is FieldKind.TRACK:
        value, maximum = values[row.name], values[row.maximum_name]
        return Cell(row, f"{value}/{maximum}", value, maximum, trouble=trouble)
    if row.kind.is_figure:
        return Cell(row, str(values[row.name]), values[row.name], trouble=trouble)
    if row.kind in STORES and (held := find(getattr(sheet, STORES[row.kind]), row.id)):
        return Cell(row, _in_words(held), entries=held.entries if isinstance(held, Listing) else ())
    try:
        return Cell(row, _with_figures(row, {**values, MODIFIER: 0}))
    except DiceError as error:
        return Cell(row, "", trouble=error.message)


def _with_figures(row: Field, values: Mapping[str, int]) -> str:
    def shown(text: str) -> str:
        return simplified(LABEL.sub("", filled_in(text, values))) if text else ""

    if row.kind is FieldKind.ATTACK:
        return _described(row, shown(row.formula), _spoken(row.target), shown(row.damage))
    return _described(row, shown(row.formula), str(work_out(row.target, values)) if row.target else "", "")


def _described(row: Field, dice: str, target: str, damage: str) -> str:
    if row.kind is FieldKind.ATTACK:
        return (f"{dice} {'under' if row.under else 'against'} {target}, " if dice else "") + f"damage {damage}"
    aimed = target and row.kind in (FieldKind.ROLL, FieldKind.LIST)
    return f"{dice}, {target} or {'less' if row.under else 'more'}" if aimed else dice


def _spoken(text: str) -> str:
    return REFERENCE.sub(lambda found: found[1] or found[2] or "", text)


def _in_words(held: Held) -> str:
    if isinstance(held, Listing):
        return ", ".join(map(_listed, held.entries))
    if isinstance(held, Gauge) and held.maximum is not None:
        return f"{held.value}/{held.maximum}"
    return str(held.value)


def _listed(entry: Listed) -> str:
    return entry.name + (f" {entry.rating}" if entry.rating else "") + (f" ({entry.note})" if entry.note else "")


def _orphans(book: Rulebook, sheet: Persona) -> Iterator[Orphan]:
    for kind, store in STORES.items():
        for held in getattr(sheet, store):
            row = book[LAYOUT].get(held.id)
            if (row is None or row.kind is not kind) and (words := _in_words(held)):
                yield Orphan(store, held, words, f"{kind.label}, {'of another kind now' if row else 'removed'}")


def carried_in(book: Rulebook, sheet: Persona) -> tuple[Persona, list[str]]:
    """One id may stand for different fields in two campaigns' layouts, so values are matched by name."""
    layout = book[LAYOUT]
    stores = {store: _renumbered(layout, kind, getattr(sheet, store)) for kind, store in STORES.items()}
    sheet = sheet.model_copy(update=stores)
    names = ", ".join(dict.fromkeys(orphan.entry.name for orphan in lay_out(book, sheet).set_aside))
    return sheet, [f"This layout has no such field, so these are kept under Set aside: {names}."] if names else []


def _renumbered(layout: Table[Field], kind: FieldKind, entries: Sequence[Held]) -> list[Held]:
    """Gives each value the id of the field with its name, or the id that such a field would get if added."""
    wanted = [id_called(layout, entry.name, kind) for entry in entries]
    taken = {*wanted, *(row.id for row in (*layout, *layout.retired))}
    ids = [claim_id(each, taken) if each in wanted[:place] else each for place, each in enumerate(wanted)]
    return [entry.model_copy(update={"id": new}) for entry, new in zip(entries, ids, strict=True)]
