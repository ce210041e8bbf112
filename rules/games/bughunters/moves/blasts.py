"""Explosives: throwing, setting or firing one, and what it does to those around it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.clock import counted
from rules.games.bughunters.data import EXPLOSIVES, share
from rules.games.bughunters.mechanics.equipment import Threat, ammunition_left, arm_named, arms
from rules.games.bughunters.mechanics.firing import MOST_TARGETS, Firing, ammunition_input, like_loads, require_range
from rules.games.bughunters.mechanics.gravity import COLLAPSE, bear_gravity, foresee
from rules.games.bughunters.mechanics.hits import Injury, expose, roll_damage, wound
from rules.games.bughunters.mechanics.rolls import Attempt, circumstances, roll_under
from rules.games.bughunters.mechanics.skills import THROWING
from rules.games.bughunters.mechanics.wounds import WHOLE_TURN, take_time
from rules.games.bughunters.rows import Delivery, Explosive
from rules.games.bughunters.sheet import Trooper
from rules.geometry import Burst
from rules.inputs import Input, Number, Option, Pick
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import ChooseSeveral, Procedure, Roll, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Derived, Item, find

RANGE = Number("range", "Yards to the spot aimed at", high=9999, help="Leave it at 0 if the spot is plainly in range.")
FACING = Pick(
    "facing",
    "The targets stand",
    [
        Option("front", "In front of the charge"),
        Option("behind", "To its sides or rear"),
        Option("mixed", "Some of each"),
    ],
)
DELIVERY = Pick(
    "delivery",
    "The charge is",
    [
        Option(Delivery.PLACED.value, "Set by hand", "No roll"),
        Option(Delivery.THROWN.value, "Thrown", "Aimed like a grenade"),
    ],
)

NEAR_THE_BLAST = Aim(0, MOST_TARGETS, "Near the blast", "Yards from it", includes_actor=True, range_input=RANGE.name)
BANDS = ((1, ""), (2, "÷ 2 for distance"), (4, "÷ 4 for distance"))


def _in_hand(sheet: Trooper, subject: str) -> tuple[Item, Explosive] | None:
    item = find(sheet.gear, subject)
    explosive = item.as_row(EXPLOSIVES) if item else None
    return (item, explosive) if item and explosive else None


@dataclass(frozen=True)
class Shell:
    """An explosive and the means of sending it."""

    situation: Situation[Trooper]
    explosive: Explosive
    item: Item | None = None  # the loose grenade or round that is used up
    firing: Firing | None = None

    @classmethod
    def of(cls, situation: Situation[Trooper]) -> "Shell":
        sheet = situation.actor.sheet
        if in_hand := _in_hand(sheet, situation.subject):
            return cls(situation, in_hand[1], in_hand[0])
        firing = Firing.of(situation)
        if not firing.weapon.explosive:
            raise Refusal(f"{firing.arm.name} is not loaded with an explosive.")
        explosive = situation.book[EXPLOSIVES][firing.weapon.explosive]
        loose = (item for item, row in sheet.carried(EXPLOSIVES) if row.id == explosive.id)
        return cls(situation, explosive, None if firing.weapon.magazine else next(loose, None), firing)

    @property
    def attempt(self) -> Attempt | None:
        """A charge that is set by hand needs no roll."""
        if self.firing:
            return Attempt.entered(self.firing.weapon.area, self.situation.values)
        placed = self.situation.values.entered.get(DELIVERY.name) == Delivery.PLACED
        return None if placed else Attempt.entered(THROWING, self.situation.values)

    @property
    def title(self) -> str:
        if self.firing:
            indirect = self.situation.values.number("range") > self.firing.weapon.range and self.firing.weapon.indirect
            return f"fires the {self.firing.name}{' indirectly' if indirect else ''}"
        return f"{'throws' if self.attempt else 'sets off'} the {self.explosive.name}"

    def require_ready(self) -> None:
        situation, firing, actor = self.situation, self.firing, self.situation.actor
        if self.attempt:
            reach = firing.reach if firing else share(situation.book, "grenade-throw", actor.sheet.physical.score)
            means = firing.arm.name if firing else f"{actor.name}'s throw"
            require_range(situation, "The spot", situation.values.number("range"), means, reach)
        if firing and firing.weapon.magazine:
            firing.require_rounds(1)
        else:
            situation.require(self.item and self.item.quantity, f"{actor.name} has no {self.explosive.name} left.")
        take_time(situation, Fraction(1, firing.weapon.attacks) if firing else WHOLE_TURN, "That attack")

    def spend(self) -> None:
        if self.firing:
            self.firing.spend(1)
        if self.item and self.item.quantity:
            with self.situation.effect(self.situation.actor, f"1 {self.item.name}, {self.item.quantity - 1:,} left"):
                self.item.quantity -= 1


class Blast(Move[Trooper]):
    slug = "blast"
    title = "Attack"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        launchers = [
            Offer(arm.id, arm.name, "Attack", ammunition_left(arm)) for arm in arms(book, sheet) if arm.weapon.explosive
        ]
        by_hand = [item for item, row in sheet.carried(EXPLOSIVES) if row.use in (Delivery.THROWN, Delivery.PLACED)]
        return [*launchers, *(Offer(item.id, item.name, "Attack", f"{item.quantity:,} left") for item in by_hand)]

    def inputs(self, book: Rulebook, sheet: Trooper, subject: str) -> Sequence[Input]:
        if in_hand := _in_hand(sheet, subject):
            explosive = in_hand[1]
            delivery = [DELIVERY] if explosive.use is Delivery.PLACED else []
            facing = [FACING] if explosive.behind else []
            return [*delivery, *facing, RANGE, *circumstances(book)]
        arm = arm_named(book, sheet, subject)
        return [*ammunition_input(book, arm, like_loads(book, arm)), RANGE, *circumstances(book)]

    def aim(self, book: Rulebook, sheet: Trooper, subject: str) -> Aim:
        if in_hand := _in_hand(sheet, subject):
            return replace(NEAR_THE_BLAST, radius=in_hand[1].radius)
        # The load is chosen in the same form, so the widest stands for them all.
        loads = like_loads(book, arm_named(book, sheet, subject))
        radii = (book[EXPLOSIVES][row.explosive].radius for row in loads if row.explosive)
        return replace(NEAR_THE_BLAST, radius=max(radii, default=0))

    def forecast(self, situation: Situation[Trooper]) -> Forecast | None:
        attempt = Shell.of(situation).attempt
        return foresee(situation, attempt) if attempt else None

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        shell = Shell.of(situation)
        shell.require_ready()
        behind = yield from _behind(situation, shell.explosive)
        if shell.attempt and not (yield from bear_gravity(situation, shell.attempt)):
            return COLLAPSE
        shell.spend()
        wide = (yield from _scatter(situation, shell.attempt)) if shell.attempt else 0
        caught = yield from explode(situation, shell.explosive, wide, behind)
        landing = f"Lands {counted(wide, 'yard')} wide" if wide else "On target" if shell.attempt else "It goes off"
        verdict = f"{landing}; {caught or 'nobody'} caught" if situation.targets else landing
        return Outcome(shell.title, verdict, Tone.BAD if wide else Tone.GOOD, Burst(shell.explosive.radius, wide))


def _scatter(situation: Situation[Trooper], attempt: Attempt) -> Procedure[int]:
    book = situation.book
    if (yield from roll_under(book, "attack", "To hit", attempt.chance(book, situation.actor.sheet))).passed:
        return 0
    return (yield from Roll("scatter", "Yards wide", f"{book.figure('scatter')}d6")).total


def _behind(situation: Situation[Trooper], explosive: Explosive) -> Procedure[tuple[str, ...]]:
    """The targets to the sides and rear of a shaped charge."""
    facing = situation.values.entered.get("facing", "front") if explosive.behind else "front"
    options = [Option(target.id, target.name) for target in situation.targets]
    if facing == "mixed" and options:
        title = "Who is to the sides or rear of the charge?"
        return (yield from ChooseSeveral("behind", title, options, least=0, most=len(options)))
    return tuple(option.id for option in options if facing == "behind")


def explode(
    situation: Situation[Trooper], explosive: Explosive, wide: int = 0, behind: Collection[str] = ()
) -> Procedure[int]:
    """How many are caught. The damage dice are rolled once for all, and Exposure for each."""
    book, caught = situation.book, 0
    rolled: dict[str, Derived] = {}
    for place, target in enumerate(situation.targets):
        face = book[EXPLOSIVES][explosive.behind] if target.id in behind else explosive
        if (distance := Burst(face.radius, wide).distance(target.distance or 0)) is None:
            continue
        if face.id not in rolled:
            rolled[face.id] = yield from roll_damage(f"blast.{face.id}", f"{face.name} damage", face.damage)
        injury = yield from _catch(book, f"target.{place}", face, rolled[face.id], target, distance)
        injury.deal(situation, target, held=True)
        caught += 1
    return caught


def _catch(
    book: Rulebook, key: str, explosive: Explosive, blast: Derived, target: Actor[Trooper], distance: float
) -> Procedure[Injury]:
    concussion = explosive.concussion * (explosive.radius - Fraction(str(distance))) // explosive.radius
    damage = Derived(concussion, (f"{concussion} concussion",))
    if explosive.damage:
        near = explosive.banded or distance * 2 <= explosive.radius
        sides = book.figure("near-exposure" if near else "far-exposure")
        blast = yield from expose(f"{key}.exposure", f"Exposure of {target.name}", blast, sides)
        blast = _in_band(blast, distance, explosive.radius) if explosive.banded else blast
        damage = blast.then(f"+ {concussion} concussion", blast.value + concussion) if concussion else blast
    injury = (yield from wound(target, damage, Threat.RANGED)) if damage.value else Injury()
    if explosive.all_traits:
        injury.mental = injury.spiritual = concussion
    if explosive.inflicts:
        injury.conditions.append(explosive.inflicts)
    return injury


def _in_band(blast: Derived, distance: float, radius: int) -> Derived:
    divisor, step = next(band for place, band in enumerate(BANDS, 1) if distance * len(BANDS) <= radius * place)
    return blast.then(step, blast.value // divisor) if step else blast
