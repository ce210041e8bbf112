"""A sheet's figures under the current layout, and damage and healing. A track that fills up is harmed by rising."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.dice import DiceError
from rules.dice.sheet_values import key_of
from rules.games.freeform.data import CONDITIONS, LAYOUT
from rules.games.freeform.sheet import Amount, Gauge, Listing, Passage, Persona, Words
from rules.layouts.fields import LARGEST, Field, FieldKind, of_kind
from rules.layouts.formulas import can_be_named, is_rolled, work_out, working_order
from rules.limits import Excess
from rules.moves import Actor, Situation
from rules.procedures import Procedure, Roll
from rules.rulebook import Rulebook
from rules.sheets import E, find

ById = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Figures:
    values: Mapping[str, int]  # by name
    troubles: Mapping[str, str]  # why a field could not be worked out, by its id


def figures_of(book: Rulebook, sheet: Persona) -> Figures:
    numbers = tuple((each.id, each.value) for each in sheet.numbers)
    tracks = tuple((each.id, each.value) for each in sheet.tracks)
    maxima = tuple((each.id, each.maximum) for each in sheet.tracks if each.maximum is not None)
    earlier = tuple((each.id, each.out_of) for each in sheet.tracks if each.out_of is not None)
    return _figures(book[LAYOUT].rows, numbers, tracks, maxima, earlier)


# Every button on a page asks for them, to show its chance.
@lru_cache(maxsize=256)
def _figures(rows: tuple[Field, ...], numbers: ById, tracks: ById, own_maxima: ById, earlier_maxima: ById) -> Figures:
    """A field with no value yet has what it held as the other kind of figure, or else its starting value."""
    as_numbers, as_tracks, maxima = dict(tracks + numbers), dict(numbers + tracks), dict(own_maxima)
    values = {row.name: as_numbers.get(row.id, start_of(row)) for row in of_kind(rows, FieldKind.NUMBER)}
    out_of = dict(earlier_maxima)
    troubles: dict[str, str] = {}
    for row in working_order(rows):
        try:
            figure = (
                maxima[row.id] if row.kind is FieldKind.TRACK and row.id in maxima else work_out(row.formula, values)
            )
        except DiceError as error:
            figure, troubles[row.id] = 0, error.message
        if row.kind is FieldKind.TRACK:
            maximum = values[row.maximum_name] = within(figure, 0)
            figure = as_tracks.get(row.id, 0 if row.rising else maximum)
            figure = figure if row.rising else _following(figure, out_of.get(row.id, maximum), maximum)
        values[row.name] = figure
    return Figures(values, troubles)


def _following(value: int, out_of: int, maximum: int) -> int:
    """A track keeps its damage when its maximum moves. One that was typed in over its maximum stays as typed."""
    return value if value > out_of else within(value + maximum - out_of)


def dice_values(book: Rulebook, sheet: Persona) -> dict[str, int]:
    """The layout's figures, and the ratings in lists that are rolled, where their names are free."""
    values = dict(figures_of(book, sheet).values)
    taken = set(map(key_of, values))
    for row in of_kind(book[LAYOUT], FieldKind.LIST):
        listing = find(sheet.lists, row.id)
        for entry in listing.entries if listing and row.formula else ():
            if can_be_named(entry.name) and key_of(entry.name) not in taken:
                taken.add(key_of(entry.name))
                values[entry.name] = entry.rating
    return values


def start_of(number: Field) -> int:
    fixed = number.formula and not is_rolled(number.formula)
    return within(work_out(number.formula, {})) if fixed else within(0, number.low, number.high)


def within(figure: int, low: int = -LARGEST, high: int = LARGEST) -> int:
    return max(low, min(figure, high))


def fitted(book: Rulebook, sheet: Persona) -> Persona:
    """With a place for every field, under its present name. A field that changed kind starts from what it held."""
    rows, values = book[LAYOUT], figures_of(book, sheet).values
    said = {each.id: str(each.value) for each in sheet.numbers} | {each.id: each.value for each in sheet.texts}

    def places(kind: FieldKind) -> list[tuple[str, str]]:
        return [(row.id, row.name) for row in of_kind(rows, kind)]

    numbers = (Amount(id=key, name=name, value=values[name]) for key, name in places(FieldKind.NUMBER))
    tracks = (Gauge(id=key, name=name, value=values[name]) for key, name in places(FieldKind.TRACK))
    texts = (Words(id=key, name=name, value=said.get(key, "")) for key, name in places(FieldKind.TEXT))
    passages = (Passage(id=key, name=name, value=said.get(key, "")) for key, name in places(FieldKind.PASSAGE))
    lists = (Listing(id=key, name=name) for key, name in places(FieldKind.LIST))
    fresh = {"numbers": numbers, "tracks": tracks, "texts": texts, "passages": passages, "lists": lists}
    sheet = sheet.model_copy(update={name: _joined(getattr(sheet, name), each) for name, each in fresh.items()})
    return pinned(book, sheet)


def pinned(book: Rulebook, sheet: Persona) -> Persona:
    """The sheet with each track's current value and maximum stored, so a later change of maximum can be seen."""
    values = figures_of(book, sheet).values
    now = {
        row.id: {"value": values[row.name], "out_of": values[row.maximum_name]}
        for row in of_kind(book[LAYOUT], FieldKind.TRACK)
    }
    return sheet.model_copy(update={"tracks": [each.model_copy(update=now.get(each.id)) for each in sheet.tracks]})


def _joined(held: Iterable[E], fresh: Iterable[E]) -> list[E]:
    entries = {entry.id: entry for entry in held}
    for entry in fresh:
        old = entries.setdefault(entry.id, entry)
        if old.name != entry.name:
            entries[entry.id] = old.model_copy(update={"name": entry.name})
    return list(entries.values())


def tracks_in(book: Rulebook) -> list[Field]:
    """The one that attacks harm comes first."""
    return sorted(of_kind(book[LAYOUT], FieldKind.TRACK), key=lambda track: not track.vital)


def harm(situation: Situation[Persona], victim: Actor[Persona], track: Field, amount: int, *, held: bool) -> None:
    # It does not stop at the end of the track, so that a held blow is worth the same whenever it is applied.
    with situation.effect(victim, f"{amount:,} damage to {track.name}", held=held) as sheet:
        gauge = _gauge(situation.book, sheet, track)
        gauge.value = within(gauge.value + (amount if track.rising else -amount))


def mend(situation: Situation[Persona], track: Field, amount: int | None) -> None:
    """Heals a track, ignoring any harm past its end. An amount of None heals it fully."""
    values = figures_of(situation.book, situation.actor.sheet).values
    now, maximum = values[track.name], values[track.maximum_name]
    amount = maximum if amount is None else amount
    if track.rising:
        mended = min(now, max(min(now, maximum) - amount, 0))
    else:
        mended = max(now, min(max(now, 0) + amount, maximum))
    label = f"{track.name} restored" if amount >= maximum else f"{amount:,} healing to {track.name}"
    with situation.effect(situation.actor, label) as sheet:
        _gauge(situation.book, sheet, track).value += mended - now


def overhealed(book: Rulebook, sheet: Persona) -> Iterator[Excess]:
    values = figures_of(book, sheet).values
    for track in tracks_in(book):
        now, maximum = values[track.name], values[track.maximum_name]
        if (by := -now if track.rising else now - maximum) > 0:
            yield Excess((f"tracks.{track.id}.value",), by, f"{track.name} at {now:,} of {maximum:,}")


def amount_of(key: str, title: str, notation: str) -> Procedure[int]:
    if not is_rolled(notation):
        return max(work_out(notation, {}), 0)
    return max((yield from Roll(key, title, notation)).total, 0)


def _gauge(book: Rulebook, sheet: Persona, track: Field) -> Gauge:
    if find(sheet.tracks, track.id) is None:
        sheet.tracks = fitted(book, sheet).tracks
    return next(each for each in sheet.tracks if each.id == track.id)


def is_out(book: Rulebook, sheet: Persona) -> bool:
    return health_left(book, sheet) <= 0 or any(row.takes_out and sheet.has(row.id) for row in book[CONDITIONS])


def health_left(book: Rulebook, sheet: Persona) -> float:
    """The share that is left of the lowest vital track."""
    values = figures_of(book, sheet).values
    return min((_share_left(track, values) for track in tracks_in(book) if track.vital), default=1)


def _share_left(track: Field, values: Mapping[str, int]) -> float:
    """A track with no maximum, as on a sheet that is still being filled in, takes nobody out."""
    value, maximum = values[track.name], values[track.maximum_name]
    return (maximum - value if track.rising else value) / maximum if maximum else 1
