"""Damage and healing. A track that fills up is harmed by rising."""

from collections.abc import Iterator, Sequence

from rules.dice import DiceError
from rules.games.freeform.data import LAYOUT
from rules.games.freeform.figures import dice_values, figures_of, fitted, within
from rules.games.freeform.sheet import Gauge, Persona
from rules.inputs import Input, Option, Pick, Text
from rules.layouts.fields import Field, Kind, of_kind
from rules.layouts.formulas import filled_in, is_rolled, work_out
from rules.limits import Excess
from rules.moves import Actor, Move, Outcome, Situation, Use
from rules.procedures import Procedure, Roll, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import find

EVERY = "*"


def tracks_in(book: Rulebook) -> list[Field]:
    """The one that attacks harm comes first."""
    return sorted(of_kind(book[LAYOUT], Kind.TRACK), key=lambda track: not track.vital)


def harm(situation: Situation[Persona], victim: Actor[Persona], track: Field, amount: int, *, held: bool) -> None:
    # It does not stop at the end of the track, so that a held blow is worth the same whenever it is applied.
    with situation.effect(victim, f"{amount:,} damage to {track.name}", held=held) as sheet:
        gauge = _gauge(situation.book, sheet, track)
        gauge.value = within(gauge.value + (amount if track.rising else -amount))


def mend(situation: Situation[Persona], track: Field, amount: int | None) -> None:
    """Counted from the end of the track, however far past it the harm went. None mends it all."""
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


class TrackMove(Move[Persona]):
    use = Use.GM

    def in_use(self, book: Rulebook) -> bool:
        return bool(tracks_in(book))

    def options(self, book: Rulebook) -> list[Option]:
        return [Option(track.id, track.name) for track in tracks_in(book)]

    def chosen(self, situation: Situation[Persona]) -> list[Field]:
        if tracks := [each for each in tracks_in(situation.book) if situation.values.text("track") in (each.id, EVERY)]:
            return tracks
        raise Refusal("That track is no longer on the sheet.", field="track")

    def amount(self, situation: Situation[Persona]) -> Procedure[int]:
        try:
            notation = filled_in(situation.values.text("amount"), dice_values(situation.book, situation.actor.sheet))
        except DiceError as error:
            raise Refusal(error.message, field="amount") from error
        return (yield from amount_of("amount", self.title, notation))


class Damage(TrackMove):
    slug = "damage"
    title = "Damage"

    def inputs(self, book: Rulebook, sheet: Persona, subject: str) -> Sequence[Input]:
        amount = Text("amount", "How much", required=True, default="1", help="A number, or dice such as 2d6+1.")
        return [amount, Pick("track", "To", self.options(book))]

    def play(self, situation: Situation[Persona]) -> Procedure[Outcome]:
        track = self.chosen(situation)[0]
        harm(situation, situation.actor, track, (yield from self.amount(situation)), held=False)
        return Outcome("takes damage", tone=Tone.BAD)


class Heal(TrackMove):
    slug = "heal"
    title = "Heal"

    def inputs(self, book: Rulebook, sheet: Persona, subject: str) -> Sequence[Input]:
        amount = Text("amount", "How much", help="A number or dice. Leave it empty to restore it all.")
        return [amount, Pick("track", "To", [*self.options(book), Option(EVERY, "Every track")])]

    def play(self, situation: Situation[Persona]) -> Procedure[Outcome]:
        tracks = self.chosen(situation)
        amount = (yield from self.amount(situation)) if situation.values.text("amount").strip() else None
        for track in tracks:
            mend(situation, track, amount)
        return Outcome("recovers", tone=Tone.GOOD) if situation.effects else Outcome("has nothing to heal")
