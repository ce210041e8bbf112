from collections.abc import Mapping, Sequence

from rules.combat import Combat, Order
from rules.games.freeform.data import LAYOUT, OPPONENTS
from rules.games.freeform.mechanics import figures_of, fitted, start_of, within
from rules.games.freeform.moves import Attempt
from rules.games.freeform.sheet import Amount, Persona
from rules.games.freeform.summary import summarise
from rules.inputs import Input, Number, Option, Values
from rules.layouts.fields import LARGEST, Field, FieldKind, initiative_in, of_kind
from rules.layouts.formulas import is_rolled, stretched
from rules.moves import Situation
from rules.procedures import Procedure, Roll, Tell
from rules.refusal import Refusal
from rules.rulebook import Rulebook

USUAL_INITIATIVE = "1d20"
MOST_SKETCHED = 8  # of numbers, and of tracks
MIDDLING = 50


class Rounds(Combat[Persona]):
    order = Order.FIXED
    round_seconds = 6
    distance_unit = "paces"

    def order_in(self, book: Rulebook) -> Order:
        return Order(book.options.text("order"))

    def initiative(self, situation: Situation[Persona]) -> Procedure[tuple[int, ...]]:
        book, actor = situation.book, situation.actor
        if (row := initiative_in(book[LAYOUT])) is None:
            return ((yield from Roll("initiative", "Initiative", USUAL_INITIATIVE)).total,)
        try:
            attempt = Attempt.of(row, row.name, figures_of(book, actor.sheet).values, 0, target=0)
        except Refusal as refusal:  # One character's figures must not hold up the fight.
            yield Tell(f"{refusal.message} It counts as 0.", about=actor.id)
            return (0,)
        return ((yield from Roll("initiative", row.name, attempt.dice)).total,)

    def opponents(self, book: Rulebook) -> Sequence[Option]:
        return [Option(row.id, row.name, _in_brief(book, self.opponent(book, row.id))) for row in book[OPPONENTS]]

    def opponent(self, book: Rulebook, opponent_id: str) -> Persona:
        grade = book[OPPONENTS][opponent_id]
        sheet = _with_numbers(book, {row.id: _graded(row, grade.numbers) for row in _numbers(book)})
        values = figures_of(book, sheet).values
        maxima = {row.id: max(values[row.maximum_name] * grade.tracks // 100, 1) for row in _tracks(book)}
        return _with_maxima(book, sheet, {} if grade.tracks == 100 else maxima)

    def sketch_inputs(self, book: Rulebook) -> Sequence[Input]:
        tracks = [Number(f"track_{row.id}", row.name, help="0 works it out.") for row in _tracks(book)[:MOST_SKETCHED]]
        numbers = [
            Number(f"number_{row.id}", row.name, low=-LARGEST, default=_graded(row, MIDDLING))
            for row in _numbers(book)[:MOST_SKETCHED]
        ]
        return [*tracks, *numbers]

    def sketch(self, book: Rulebook, values: Values) -> Persona:
        given = values.entered
        numbers = {row.id: int(given.get(f"number_{row.id}", _graded(row, MIDDLING))) for row in _numbers(book)}
        maxima = {row.id: int(given.get(f"track_{row.id}", 0)) for row in _tracks(book)}
        return _with_maxima(book, _with_numbers(book, numbers), maxima)


def _in_brief(book: Rulebook, sheet: Persona) -> str:
    summary = summarise(book, sheet)
    tracks = (f"{track.label} {track.maximum}" for track in summary.tracks)
    return ", ".join([*tracks, *(f"{each.label} {each.value}" for each in summary.highlights)])


def _numbers(book: Rulebook) -> list[Field]:
    return of_kind(book[LAYOUT], FieldKind.NUMBER)


def _tracks(book: Rulebook) -> list[Field]:
    return of_kind(book[LAYOUT], FieldKind.TRACK)


def _graded(number: Field, percent: int) -> int:
    """A number that nobody chooses or rolls, such as experience, stays at its start."""
    if not (number.asked or is_rolled(number.formula)):
        return start_of(number)
    number = stretched(number)
    return number.low + (number.high - number.low) * percent // 100


def _with_numbers(book: Rulebook, numbers: Mapping[str, int]) -> Persona:
    return Persona(numbers=[Amount(id=row.id, name=row.name, value=numbers[row.id]) for row in _numbers(book)])


def _with_maxima(book: Rulebook, sheet: Persona, maxima: Mapping[str, int]) -> Persona:
    sheet = fitted(book, sheet)
    for gauge in sheet.tracks:
        if maximum := within(maxima.get(gauge.id, 0)):
            gauge.maximum = maximum
    return fitted(book, sheet)
