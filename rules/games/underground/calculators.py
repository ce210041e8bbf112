"""The Units calculator: converting, adding, travelling, lifting and throwing."""

import re
from collections.abc import Sequence

from rules.calculators import Answer, Calculator
from rules.games.underground.mechanics import units
from rules.games.underground.vocabulary import plain, quantities
from rules.games.underground.vocabulary.quantities import Measure, Quantity
from rules.inputs import Input, Number, Option, Pick, Text, Values
from rules.refusal import Refusal
from rules.rulebook import Rulebook

BARE_UNITS = re.compile(r"\s*([-−+]?[0-9]{1,9})\s*(?:u|units?)?\s*", re.IGNORECASE)
MOST_UNITS = 150
MOST_TERMS = 20


def _bare(typed: str, field: str) -> int | None:
    if not (found := BARE_UNITS.fullmatch(typed)):
        return None
    number = int(found[1].replace("−", "-"))
    if abs(number) > MOST_UNITS:
        raise Refusal(f"Units run from −{MOST_UNITS} to {MOST_UNITS}. For a real quantity, add its unit.", field=field)
    return number


def _term(book: Rulebook, typed: str, field: str, measure: Measure) -> Quantity:
    if (bare := _bare(typed, field)) is not None:
        return units.real(book, measure, bare)
    return units.landmark(book, typed) or quantities.read(typed)


def _sum(book: Rulebook, values: Values, field: str, measure: Measure) -> tuple[Quantity, list[Quantity]]:
    """What was typed, where a bare number is Units of this measure."""
    typed = [term for term in values.text(field).split("+") if term.strip()] or [""]
    if len(typed) > MOST_TERMS:
        raise Refusal(f"Add at most {MOST_TERMS} quantities.", field=field)
    try:
        terms = [_term(book, term, field, measure) for term in typed]
        return quantities.total(terms), terms
    except Refusal as refusal:
        raise Refusal(refusal.message, field=field) from refusal


def _units_of(book: Rulebook, values: Values, field: str, measure: Measure) -> int:
    quantity, _ = _sum(book, values, field, measure)
    if quantity.measure is not measure:
        raise Refusal(f"That measures {quantity.measure}, and this needs {measure}.", field=field)
    return units.in_units(book, quantity)


def _real(book: Rulebook, label: str, measure: Measure, number: int, working: str = "") -> Answer:
    details = (working, units.real(book, measure, number).metric, units.likeness(book, measure, number))
    return Answer(label, units.worded(book, measure, number), " · ".join(filter(None, details)))


class Convert(Calculator):
    slug = "convert"
    title = "Convert Units"

    def inputs(self, book: Rulebook) -> Sequence[Input]:
        example = "14 minutes, 1.5 tons, 100 yd or 80 kg. A bare number is Units. Join several with +."
        measures = [Option(each.value, each.label) for each in Measure]
        return [
            Text("quantity", "Quantity or Units", help=example),
            Pick("measure", "In a sum, bare numbers are", measures),
        ]

    def work_out(self, book: Rulebook, values: Values) -> Sequence[Answer]:
        if not values.text("quantity").strip():
            return ()
        if (bare := _bare(values.text("quantity"), "quantity")) is not None:
            times = Answer("Multiple", f"×{quantities.rounded(units.multiple(book, bare))}")
            return [*(_real(book, measure.label, measure, bare) for measure in Measure), times]
        total, terms = _sum(book, values, "quantity", Measure(values.text("measure")))
        number = units.in_units(book, total)
        holds = f"which hold up to {units.worded(book, total.measure, number)}"
        converted = Answer(total.measure.label, f"{plain(number)} Units", holds)
        return [Answer("Together", str(total), " + ".join(map(str, terms))), converted] if terms[1:] else [converted]


class Travel(Calculator):
    slug = "travel"
    title = "Travel"

    def inputs(self, book: Rulebook) -> Sequence[Input]:
        return [
            Number("speed", "SPD", low=-99, high=99),
            Text("journey", "Time or distance", help="15 minutes gives how far; 2 miles gives how long."),
        ]

    def work_out(self, book: Rulebook, values: Values) -> Sequence[Answer]:
        if not values.text("journey").strip():
            return ()
        journey, _ = _sum(book, values, "journey", Measure.TIME)
        if journey.measure not in (Measure.TIME, Measure.DISTANCE):
            raise Refusal(f"That measures {journey.measure}, and this needs time or distance.", field="journey")
        given = units.in_units(book, journey)
        paces = {"Walking": 0, "Trotting": book.figure("trot"), "Running": book.figure("run")}
        return [
            self._leg(book, label, values.number("speed") + more, journey.measure, given)
            for label, more in paces.items()
        ]

    def _leg(self, book: Rulebook, label: str, speed: int, measure: Measure, given: int) -> Answer:
        if measure is Measure.TIME:
            working = f"Speed {plain(speed)} + Time {plain(given)} = {plain(speed + given)} Units"
            return _real(book, label, Measure.DISTANCE, speed + given, working)
        working = f"Distance {plain(given)} − Speed {plain(speed)} = {plain(given - speed)} Units"
        return _real(book, label, Measure.TIME, given - speed, working)


class Lift(Calculator):
    slug = "lift"
    title = "Lift and throw"

    def inputs(self, book: Rulebook) -> Sequence[Input]:
        return [
            Text("strength", "STR", help="For several lifting together, 5 + 11."),
            Text("load", "Load", help="400 lb, 2 tonnes, a small car, or a bare number of Units."),
        ]

    def work_out(self, book: Rulebook, values: Values) -> Sequence[Answer]:
        if not values.text("strength").strip():
            return ()
        strength = _units_of(book, values, "strength", Measure.WEIGHT)
        lifts = _real(book, "Lifts", Measure.WEIGHT, strength, f"{plain(strength)} Units")
        if not values.text("load").strip():
            return [lifts]
        load = _units_of(book, values, "load", Measure.WEIGHT)
        if load > strength:
            return [lifts, Answer("Throws it", "Too heavy to lift", f"It weighs {plain(load)} Units")]
        working = f"STR {plain(strength)} − weight {plain(load)} = {strength - load} Units"
        return [lifts, _real(book, "Throws it", Measure.DISTANCE, strength - load, working)]
