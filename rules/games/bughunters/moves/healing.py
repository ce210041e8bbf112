"""The GM's damage and healing, actions that end a condition, and stimulants."""

from collections.abc import Sequence

from rules.clock import HOUR, counted
from rules.games.bughunters.data import CONDITIONS, STIMULANTS
from rules.games.bughunters.mechanics.equipment import Threat, describe_stimulant
from rules.games.bughunters.mechanics.hits import Injury, past_armour
from rules.games.bughunters.mechanics.wounds import (
    MINDS,
    WHOLE_TURN,
    afflictions,
    current,
    dazed_at,
    is_dead,
    mend,
    physical_limit,
    relieve,
    require_conscious,
    take_time,
    vitality,
)
from rules.games.bughunters.rows import Stimulant
from rules.games.bughunters.sheet import Dose, Trooper
from rules.games.bughunters.vocabulary import Trait
from rules.inputs import Number, Option, Pick
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Derived, Item, find, free_id
from rules.text.words import slug_of

ALL, STUN, STRAIN, NO_ARMOUR = "all", "stun", "strain", "none"
POINTS = Number("amount", "Points", low=1, high=9999, default=1)
TRACKS = [*(Option(trait.value, trait.label) for trait in Trait), Option(ALL, "All three TRAITS"), Option(STUN, "Stun")]
ARMOUR_RULINGS = [
    Option(NO_ARMOUR, "Does not count"),
    Option(Threat.CLOSE.value, "Counts as against a blow"),
    Option(Threat.RANGED.value, "Counts as against a shot or blast"),
    Option(Threat.LASER.value, "Counts as against a laser"),
]


class Damage(Move[Trooper]):
    slug = "damage"
    title = "Damage"
    use = Use.GM
    fixed_inputs = (
        POINTS,
        Pick("track", "To", TRACKS, default=Trait.PHYSICAL.value),
        Pick("armour", "Armour", ARMOUR_RULINGS, default=NO_ARMOUR, help="It stops only Physical damage and stun."),
    )

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        actor, values = situation.actor, situation.values
        amount, track = values.number("amount"), values.text("track")
        armoured = values.text("armour") != NO_ARMOUR and track in (Trait.PHYSICAL, ALL, STUN)
        through = amount
        if armoured:
            through = yield from past_armour(actor, Derived(amount, (str(amount),)), Threat(values.text("armour")))
        injury = Injury(
            physical=through if track in (Trait.PHYSICAL, ALL) else 0,
            mental=amount if track in (Trait.MENTAL, ALL) else 0,
            spiritual=amount if track in (Trait.SPIRITUAL, ALL) else 0,
            stun=through if track == STUN else 0,
        )
        if armoured and injury.physical:
            injury.breach(actor.sheet)
        injury.deal(situation, actor, held=False)
        return (
            Outcome("is hurt", tone=Tone.BAD) if injury.label(situation.book) else Outcome("is hit", "The armour holds")
        )


class Heal(Move[Trooper]):
    slug = "heal"
    title = "Heal"
    use = Use.GM
    fixed_inputs = (
        POINTS,
        Pick("track", "Of", [*TRACKS, Option(STRAIN, "Stimulant strain")], default=Trait.PHYSICAL.value),
    )

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        yield from ()
        amount, track = situation.values.number("amount"), situation.values.text("track")
        sheet = situation.actor.sheet
        stun = min(amount, sheet.stun) if track == STUN else 0
        strain = min(amount, sheet.strain) if track == STRAIN else 0
        with situation.effect(situation.actor, f"{stun:,} stun gone" if stun else f"{strain:,} stimulant strain gone"):
            sheet.stun -= stun
            sheet.strain -= strain
        healed = mend(situation, {trait: amount for trait in Trait if track in (trait, ALL)})
        return Outcome("recovers", tone=Tone.GOOD) if healed or stun or strain else Outcome("has nothing there to heal")


class Remedy(Move[Trooper]):
    slug = "remedy"
    title = "Recover"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        return [
            Offer(row.id, row.remedy, "Recover", "takes the turn") for row in afflictions(book, sheet) if row.remedy
        ]

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        yield from ()
        actor, row = situation.actor, situation.book[CONDITIONS][situation.subject]
        curable = row.remedy and row in afflictions(situation.book, actor.sheet)
        situation.require(curable, f"{actor.name} has no “{row.name}” that an action would end.")
        take_time(situation, WHOLE_TURN, "That")
        with situation.effect(actor, f"{row.name} ends") as sheet:
            relieve(sheet, row.id)
        return Outcome(f"takes a moment to {row.remedy.lower() or 'recover'}")


class TakeStimulant(Move[Trooper]):
    """Stimulants mask wounds for a few hours, and tax the mind at once."""

    slug = "stimulant"
    title = "Use a stimulant"
    use = Use.ACTION
    fixed_aim = Aim(least=0, label="Give it to someone else", friendly=True)

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        return [
            Offer(item.id, item.name, "Stimulants", counted(item.quantity, "dose"))
            for item, _ in sheet.carried(STIMULANTS)
        ]

    def forecast(self, situation: Situation[Trooper]) -> Forecast:
        _, stimulant = _chosen(situation)
        book, patient = situation.book, _patient(situation)
        restores = _restores(book, patient.sheet, stimulant)
        about = "" if patient is situation.actor else patient.id
        strained = patient.sheet.model_copy(update={"strain": patient.sheet.strain + stimulant.cost})
        dazes = any(current(book, strained, trait) <= dazed_at(book, strained, trait) for trait in MINDS)
        warning = f", which leaves {patient.name} dazed" if dazes else ""
        return Forecast(None, f"+{restores} Physical", describe_stimulant(stimulant) + warning, about)

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        yield from ()
        actor, patient = situation.actor, _patient(situation)
        item, stimulant = _chosen(situation)
        require_conscious(situation)
        situation.require(item.quantity, f"{actor.name} has no {item.name} left.")
        situation.require(not is_dead(situation.book, patient.sheet), f"{patient.name} is dead.")
        with situation.effect(actor, f"1 {item.name}"):
            item.quantity = max(0, item.quantity - 1)
        # Two doses that wait for the GM together must not share an id.
        _inject(situation, patient, stimulant, slug_of(f"{situation.now}-{item.quantity}-{stimulant.id}-{actor.id}"))
        return Outcome(f"takes a {item.name}" if patient is actor else f"gives {patient.name} a {item.name}")


def _chosen(situation: Situation[Trooper]) -> tuple[Item, Stimulant]:
    item = find(situation.actor.sheet.gear, situation.subject)
    if item is None or (stimulant := item.as_row(STIMULANTS)) is None:
        raise Refusal("That stimulant is no longer on the sheet.")
    return item, stimulant


def _patient(situation: Situation[Trooper]) -> Actor[Trooper]:
    return next((target for target in situation.targets if target.id != situation.actor.id), situation.actor)


def _restores(book: Rulebook, sheet: Trooper, stimulant: Stimulant) -> int:
    return min(stimulant.restores, physical_limit(book, sheet) - vitality(book, sheet))


def _inject(situation: Situation[Trooper], patient: Actor[Trooper], stimulant: Stimulant, dose_id: str) -> None:
    restores = _restores(situation.book, patient.sheet, stimulant)
    until = situation.now + stimulant.hours * HOUR
    label = f"+{restores} Physical for {counted(stimulant.hours, 'hour')}, −{stimulant.cost} Mental and Spiritual"
    with situation.effect(patient, label, held=patient is not situation.actor) as sheet:
        sheet.doses.append(Dose(id=free_id(sheet.doses, dose_id), name=stimulant.name, restores=restores, until=until))
        sheet.strain += stimulant.cost
