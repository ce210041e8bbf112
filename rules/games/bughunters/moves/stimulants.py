"""Stimulants mask wounds for a few hours, and tax the mind at once."""

from collections.abc import Sequence

from rules.clock import HOUR, counted
from rules.games.bughunters.data import STIMULANTS
from rules.games.bughunters.mechanics.equipment import describe_stimulant
from rules.games.bughunters.mechanics.wounds import (
    MINDS,
    current,
    dazed_at,
    is_dead,
    physical_limit,
    require_conscious,
    vitality,
)
from rules.games.bughunters.rows import Stimulant
from rules.games.bughunters.sheet import Dose, Trooper
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Item, find, free_id
from rules.text.words import slug_of


class TakeStimulant(Move[Trooper]):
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
