"""Harm and healing that no attack or clock brings: the GM's word, and a character's own first aid."""

from collections.abc import Sequence

from rules.games.bughunters.data import CONDITIONS
from rules.games.bughunters.mechanics.equipment import Threat
from rules.games.bughunters.mechanics.hits import Injury, past_armour
from rules.games.bughunters.mechanics.turns import WHOLE_TURN, take_time
from rules.games.bughunters.mechanics.wounds import afflictions, mend, relieve
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.vocabulary import Trait
from rules.inputs import Number, Option, Pick
from rules.moves import Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived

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
