"""The derived values that the sheet's templates draw."""

from dataclasses import dataclass

from rules.games.underground.data import DRUGS, GRENADES, WEAPONS
from rules.games.underground.mechanics import enhancements, medication, units
from rules.games.underground.mechanics.equipment import damage_line
from rules.games.underground.mechanics.hits import Style, defence
from rules.games.underground.mechanics.skills import adjusted, attribute, hindrances, psychosis, skill_rating, tolerance
from rules.games.underground.mechanics.wounds import resistance
from rules.games.underground.moves.attacks import brawling, handling, punch
from rules.games.underground.moves.checks import titled
from rules.games.underground.moves.enhancements import move_for
from rules.games.underground.moves.manoeuvres import PACES, sprint_limit, stride
from rules.games.underground.rows import Psychosis
from rules.games.underground.sheet import FIELDS, Enhancement, Veteran
from rules.games.underground.vocabulary import Attribute, Harm, Wound, plain
from rules.games.underground.vocabulary.quantities import Measure, rounded
from rules.rulebook import Rulebook
from rules.sheets import Derived, Figure, find
from rules.text.words import signed

CONSPICUOUS_INTELLECT = 9
LONGEST_GAUGE = 30


@dataclass(frozen=True)
class AttributeLine:
    id: str  # the subject of its Challenge
    field: str
    label: str
    rating: Derived
    real: str


@dataclass(frozen=True)
class SkillLine:
    id: str
    name: str
    title: str  # with its specialties
    rating: Derived


@dataclass(frozen=True)
class EnhancementLine:
    id: str
    name: str
    units: int
    burden: str
    effect: str
    twist: str
    note: str
    has_weakness: bool
    move: str  # that uses it; a boost needs none


@dataclass(frozen=True)
class WeaponLine:
    name: str
    hit: Derived
    penetration: str
    damage: str
    ranges: str = ""
    rounds: str = ""


@dataclass(frozen=True)
class Prescription:
    name: str
    left: int
    until: int | None  # when today's dose wears off
    spent: bool
    side_effects: str


@dataclass(frozen=True)
class Layout:
    attributes: tuple[AttributeLine, ...]
    skills: tuple[SkillLine, ...]
    enhancements: tuple[EnhancementLine, ...]
    tolerance: Derived
    stress_boxes: tuple[str, ...]  # "clear", "full" or "over"
    psychosis: Psychosis | None
    prescriptions: tuple[Prescription, ...]
    recovers: int | None
    wound: str
    track: tuple[str, ...]
    hindrance: str
    weapons: tuple[WeaponLine, ...]
    defences: tuple[tuple[str, Derived], ...]
    paces: tuple[Figure, ...]
    sprint_limit: int


def lay_out(book: Rulebook, sheet: Veteran) -> Layout:
    limit = tolerance(sheet)
    return Layout(
        attributes=tuple(_attribute_line(book, sheet, each) for each in Attribute),
        skills=tuple(
            SkillLine(each.id, each.name, titled(each), skill_rating(book, sheet, each)) for each in sheet.skills
        ),
        enhancements=tuple(_enhancement_line(book, sheet, each) for each in sheet.enhancements),
        tolerance=limit,
        stress_boxes=tuple(
            "over" if box >= limit.value else "full" if box < sheet.stress else "clear"
            for box in range(min(max(limit.value, sheet.stress), LONGEST_GAUGE))
        ),
        psychosis=psychosis(book, sheet),
        prescriptions=tuple(
            filter(None, (_prescription(book, sheet, drug) for drug in medication.prescribed(book, sheet)))
        ),
        recovers=sheet.timers.recovers if 0 < sheet.stress <= sheet.timers.stress_seen else None,
        wound=sheet.wound.name,
        track=tuple(each.name for each in Wound),
        hindrance=", ".join(f"{signed(amount)} {reason}" for reason, amount in hindrances(book, sheet)),
        weapons=_weapon_lines(book, sheet),
        defences=(
            ("Against shots", defence(book, sheet, Style.SHOT).rating),
            ("Against blades", defence(book, sheet, Style.MELEE).rating),
            ("Against fists", defence(book, sheet, Style.BARE_HANDS).rating),
            ("Against Penetration", resistance(book, sheet, Harm.IMPACT)),
        ),
        paces=tuple(Figure(pace.capitalize(), stride(book, sheet, pace)) for pace in PACES),
        sprint_limit=sprint_limit(book, sheet),
    )


def _attribute_line(book: Rulebook, sheet: Veteran, which: Attribute) -> AttributeLine:
    rating = attribute(book, sheet, which)
    times = f"×{rounded(units.multiple(book, rating.value))} average" if rating.value else "average"
    real = units.feat(book, which, rating.value) or times
    if which is Attribute.INT and rating.value > CONSPICUOUS_INTELLECT and sheet.enhancement("boosted-intellect"):
        real += ", and it shows"
    return AttributeLine(which.value, FIELDS[which], which.label, rating, real)


def _enhancement_line(book: Rulebook, sheet: Veteran, each: Enhancement) -> EnhancementLine:
    burden = f"Continuous, Stress {each.stress}" if each.power.continuous else f"{each.stress} Stress a use"
    effect, weak = enhancements.effect(book, sheet, each), each.kind == "sealed-systems"
    return EnhancementLine(
        each.id, each.name, each.units, burden, effect, enhancements.twist(each), each.note, weak, move_for(each)
    )


def _prescription(book: Rulebook, sheet: Veteran, drug: str) -> Prescription | None:
    if not (row := book[DRUGS].get_even_retired(drug)):
        return None
    dose, left = find(sheet.doses, drug), sum(item.quantity for item in medication.supplies(sheet, drug))
    return Prescription(row.name, left, dose.until if dose else None, bool(dose and dose.spent), row.side_effects)


def _weapon_lines(book: Rulebook, sheet: Veteran) -> tuple[WeaponLine, ...]:
    def distances(*ends: int) -> str:
        return " / ".join(units.worded(book, Measure.DISTANCE, end).replace(" ", "\N{NO-BREAK SPACE}") for end in ends)

    lines = [
        WeaponLine(
            item.name,
            handling(book, sheet, row, ranged=not row.melee).rating,
            plain(row.penetration),
            damage_line(row.damage),
            distances(*row.ranges),
            f"{item.charges or 0}/{row.ammo}" if row.ammo else "",
        )
        for item, row in sheet.carried(WEAPONS)
    ]
    for item, grenade in sheet.carried(GRENADES):
        hit = adjusted(attribute(book, sheet, Attribute.DEX), [("Accuracy", grenade.accuracy)])
        penetration = " or ".join(map(plain, grenade.penetrations))
        lines.append(
            WeaponLine(
                item.name, hit, penetration, damage_line(grenade.damage), distances(grenade.reach), str(item.quantity)
            )
        )
    blow = punch(book, sheet)
    return (
        *lines,
        WeaponLine("Unarmed", brawling(book, sheet).rating, plain(blow.penetration), damage_line(blow.damage)),
    )
