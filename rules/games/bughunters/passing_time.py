"""What passing time does: healing, rest, stimulants wearing off, and months running out."""

from rules.clock import DAY, HOUR, MINUTE
from rules.games.bughunters.data import CARE
from rules.games.bughunters.mechanics.wounds import HIGH_G_STRAIN, is_dead, mend, relieve
from rules.games.bughunters.rows import Care
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.vocabulary import Trait
from rules.inputs import Option, Pick
from rules.moves import Situation
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook


def time_inputs(book: Rulebook) -> list[Pick]:
    options = [
        Option(row.id, row.name, f"A day heals {row.physical} Physical, {row.mind} Mental and {row.mind} Spiritual")
        for row in book[CARE]
    ]
    return [Pick("care", "Care", options, default="active", help="Only rest ends High-G and stimulant strain.")]


def pass_time(situation: Situation[Trooper], seconds: int) -> Procedure[None]:
    """Stops wherever a stimulant wears off, since healing that comes later cannot save anyone from the crash."""
    book, sheet = situation.book, situation.actor.sheet
    care = book[CARE][situation.values.text("care")]
    start, end = situation.now, situation.now + seconds
    crashes = {max(start, dose.until) for dose in sheet.doses if dose.until is not None and dose.until <= end}
    for stop in sorted({*crashes, end}):
        if is_dead(book, sheet):
            break
        _heal(situation, care, start, stop)
        _shake_off(situation, care, start, stop)
        if care.resting:
            _catch_breath(situation, stop - start)
        yield from _crash(situation, stop)
        start = stop
    _run_out(situation, end)


def _earned(rate: int, period: int, start: int, stop: int) -> int:
    """Points fall due at fixed times on the clock, so the total is the same however the time is sliced."""
    return stop * rate // period - start * rate // period


def _heal(situation: Situation[Trooper], care: Care, start: int, stop: int) -> None:
    rates = {Trait.PHYSICAL: care.physical, Trait.MENTAL: care.mind, Trait.SPIRITUAL: care.mind}
    mend(situation, {trait: _earned(rate, DAY, start, stop) for trait, rate in rates.items()})


def _shake_off(situation: Situation[Trooper], care: Care, start: int, stop: int) -> None:
    book, actor, sheet = situation.book, situation.actor, situation.actor.sheet
    if faded := min(sheet.stun, _earned(book.figure("stun-fades"), HOUR, start, stop)):
        with situation.effect(actor, f"{faded:,} stun gone"):
            sheet.stun -= faded
    sleeps = care.resting and not sheet.doses
    if sleeps and (eased := min(sheet.strain, _earned(book.figure("strain-rest"), HOUR, start, stop))):
        with situation.effect(actor, f"{eased:,} stimulant strain gone"):
            sheet.strain -= eased


def _catch_breath(situation: Situation[Trooper], seconds: int) -> None:
    sheet = situation.actor.sheet
    if not sheet.has(HIGH_G_STRAIN):
        return
    recovered = sheet.rested + seconds >= situation.book.figure("high-g-rest") * MINUTE
    with situation.effect(situation.actor, "High-G daze over" if recovered else "Resting off the High-G daze"):
        sheet.rested = 0 if recovered else sheet.rested + seconds
        if recovered:
            relieve(sheet, HIGH_G_STRAIN)


def _crash(situation: Situation[Trooper], now: int) -> Procedure[None]:
    actor = situation.actor
    spent = [dose for dose in actor.sheet.doses if dose.until is not None and dose.until <= now]
    for dose in spent:
        with situation.effect(actor, f"{dose.name} wears off: −{dose.restores} Physical") as sheet:
            sheet.doses.remove(dose)
    if spent and is_dead(situation.book, actor.sheet):
        yield Tell(f"The stimulant wears off, and the wounds that it masked kill {actor.name}.", Tone.DISASTER)


def _run_out(situation: Situation[Trooper], now: int) -> None:
    actor = situation.actor
    for area in list(actor.sheet.areas):
        if area.fades is not None and area.fades <= now:
            with situation.effect(actor, f"{area.name} fades") as sheet:
                sheet.areas.remove(area)
        elif area.month_ends is not None and area.month_ends <= now:
            with situation.effect(actor, f"{area.name} can be raised again"):
                area.gained, area.month_ends = 0, None
