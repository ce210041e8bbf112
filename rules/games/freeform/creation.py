"""The wizard goes down the sheet twice: for its numbers, and then for its words."""

import re
import textwrap
from collections.abc import Sequence
from functools import partial

from pydantic import JsonValue

from rules.dice import Dice, one_of
from rules.game import Created
from rules.games.freeform.data import LAYOUT
from rules.games.freeform.mechanics import fitted, start_of, within
from rules.games.freeform.sheet import Amount, Listed, Listing, Passage, Persona, Words
from rules.layouts.faults import shared_out
from rules.layouts.fields import Field, FieldKind, Section, of_kind, sections_of
from rules.layouts.formulas import is_rolled, users_of
from rules.procedures import Allocate, Procedure, Roll, Slot, Stage, Write
from rules.rulebook import Rulebook
from rules.sheets import MOST_ENTRIES, Item
from rules.text.words import tidy

SECTIONS = FIGURES, DETAILS, NAME = ("Figures", "Details", "Name")
NAMES = ("Ansel", "Briar", "Corin", "Dessa", "Emeric", "Fen", "Hollis", "Imre", "Juno", "Maren", "Orla", "Tobiah")
RATED = re.compile(r"(.*[^\s:])[\s:]+([-+]?[0-9]{1,6})%?")
LONGEST_ENTRY = 120
MOST_USES = 6
LONGEST_ANSWER = 4000


def create(book: Rulebook) -> Procedure[Created[Persona]]:
    # Tracks get their places last, so that each starts from the finished numbers.
    sheet, sections = Persona(money=book.options.number("purse")), sections_of(book[LAYOUT])
    yield Stage(FIGURES, sheet)
    for section in sections:
        yield from _numbers(section, sheet, book[LAYOUT].rows)
    yield Stage(DETAILS, sheet)
    for row in of_kind(book[LAYOUT], FieldKind.TEXT, FieldKind.PASSAGE, FieldKind.LIST):
        if row.asked:
            yield from _words(row, sheet)
    carried = yield from Write("gear", "Gear", help="One thing to a line.", required=False, longest=LONGEST_ANSWER)
    sheet.gear = [Item(id=f"item-{place}", name=name) for place, name in enumerate(_lines(carried), 1)]
    yield Stage(NAME, sheet)
    name = yield from Write("name", "Name", suggestions=NAMES)
    return Created(name, fitted(book, sheet))


def _numbers(section: Section, sheet: Persona, layout: Sequence[Field]) -> Procedure[None]:
    for row in of_kind(section.fields, FieldKind.NUMBER):
        if is_rolled(row.formula):
            rolled = yield from Roll(f"rolled.{row.id}", row.name, row.formula, help=row.hint or _purpose(row, layout))
            sheet.numbers.append(Amount(id=row.id, name=row.name, value=within(rolled.total)))
    if rows := shared_out(section.fields):
        shares = yield from _sharing(section, rows)
        sheet.numbers += [Amount(id=row.id, name=row.name, value=shares[row.id]) for row in rows]


def _purpose(number: Field, layout: Sequence[Field]) -> str:
    users = ", ".join(row.name for row in users_of(number, layout)[:MOST_USES])
    return f"It counts towards: {users}." if users else ""


def _sharing(section: Section, rows: Sequence[Field]) -> Allocate:
    points, hint = (section.heading.points, section.heading.hint) if section.heading else (None, "")
    slots = [Slot(row.id, row.name, row.low, row.high, row.hint, start_of(row)) for row in rows]
    return Allocate(
        f"numbers.{section.id}",
        section.name,
        slots,
        help=hint,
        points=sum(row.high for row in rows) if points is None else points,
        spend_all=False,
        advice=partial(_spread, rows, points),
    )


def _spread(rows: Sequence[Field], points: int | None, dice: Dice) -> JsonValue:
    shares = {row.id: start_of(row) for row in rows}
    if points is not None and sum(shares.values()) > points:
        shares = {row.id: row.low for row in rows}
    left = 0 if points is None else points - sum(shares.values())
    step = max(left // (3 * len(rows)), 1)
    while left and (roomy := [row for row in rows if shares[row.id] < row.high]):
        row = one_of(roomy, dice)
        raised = min(step, left, row.high - shares[row.id])
        shares[row.id], left = shares[row.id] + raised, left - raised
    return {**shares}


def _words(row: Field, sheet: Persona) -> Procedure[None]:
    ask = partial(Write, f"{row.kind}.{row.id}", row.name, required=False)
    if row.kind is FieldKind.TEXT:
        text = yield from ask(help=row.hint, suggestions=row.suggestions, longest=200)
        sheet.texts.append(Words(id=row.id, name=row.name, value=tidy(text)))
    elif row.kind is FieldKind.PASSAGE:
        text = yield from ask(help=row.hint, longest=LONGEST_ANSWER)
        sheet.passages.append(Passage(id=row.id, name=row.name, value=text))
    else:
        text = yield from ask(help=_list_help(row), longest=LONGEST_ANSWER, advice=partial(_a_few, row.suggestions))
        entries = [_entry(place, line, row) for place, line in enumerate(_lines(text), 1)]
        sheet.lists.append(Listing(id=row.id, name=row.name, entries=entries))


def _list_help(row: Field) -> str:
    how = "One to a line, with its rating after it." if row.formula else "One to a line."
    examples = f"For example: {'; '.join(row.suggestions[:6])}." if row.suggestions else ""
    return " ".join(filter(None, (row.hint, how, examples)))


def _a_few(suggestions: Sequence[str], dice: Dice) -> JsonValue:
    drawn = [one_of(suggestions, dice) for _ in suggestions[:3]]
    return "\n".join(dict.fromkeys(drawn))


def _lines(text: str) -> list[str]:
    """A line too long for one entry runs on into the next, so that none of it is lost."""
    lines = filter(None, map(tidy, text.splitlines()))
    return [part for line in lines for part in textwrap.wrap(line, LONGEST_ENTRY)][:MOST_ENTRIES]


def _entry(place: int, line: str, row: Field) -> Listed:
    if row.formula and (rated := RATED.fullmatch(line.replace("−", "-"))):
        return Listed(id=f"entry-{place}", name=rated[1], rating=int(rated[2]))
    return Listed(id=f"entry-{place}", name=line)
