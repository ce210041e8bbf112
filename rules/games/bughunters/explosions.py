"""What an explosive does to those around it, each at its distance."""

from collections.abc import Collection
from fractions import Fraction

from rules.games.bughunters.armour import Threat
from rules.games.bughunters.data import EXPLOSIVES, figure
from rules.games.bughunters.hits import Injury, expose, roll_damage, wound
from rules.games.bughunters.rows import Explosive
from rules.games.bughunters.sheet import Trooper
from rules.geometry import Burst
from rules.moves import Actor, Situation
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import Derived

BANDS = ((1, ""), (2, "÷ 2 for distance"), (4, "÷ 4 for distance"))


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
        sides = figure(book, "near-exposure" if near else "far-exposure")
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
