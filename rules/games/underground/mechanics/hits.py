"""Any attack that must hit and then penetrate, with every modifier."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from rules.games.underground.data import MODIFIERS, WEAPONS
from rules.games.underground.mechanics import units, wounds
from rules.games.underground.mechanics.conditions import state
from rules.games.underground.mechanics.rolls import OTHER, Challenge, Side, entered_modifier, resolve
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import Ability, natural, trained, wielded_with
from rules.games.underground.mechanics.turns import is_out
from rules.games.underground.mechanics.wounds import Blow
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import Attribute
from rules.games.underground.vocabulary.quantities import Measure
from rules.inputs import Flag, Input, Option, Pick
from rules.moves import Aim, Forecast, Outcome, Situation
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook

BANDS = ("short", "medium", "long")
MISS = "Miss"
MOST_TARGETS = 4
FEET = "Feet away"


class Style(Enum):
    SHOT = auto()
    MELEE = auto()
    BARE_HANDS = auto()


@dataclass(frozen=True)
class Strike:
    name: str
    skill: Ability
    blow: Blow
    style: Style
    ranges: Sequence[int] = ()  # the end of each band, in Units
    shots: int = 1
    is_gun: bool = False
    recoils: bool = False  # it is a gun, and one was fired in the last Turn
    hand_held: bool = False
    aimed: bool = True  # a spray finds several targets as easily as one


def aim(*, ranged: bool) -> Aim:
    return Aim(most=MOST_TARGETS, label="Targets", distance=FEET if ranged else "", melee=not ranged)


def circumstances(sheet: Veteran, *, banded: bool = False) -> list[Input]:
    paces = [Option("walking", "Still or walking"), Option("trotting", "Trotting"), Option("running", "Running")]
    pace = next((each for each in ("running", "trotting") if state(sheet, each)), "walking")
    bands = Pick("range", "Range", [Option(each, each.capitalize()) for each in BANDS], help="If no distance is given.")
    return [
        *([bands] if banded else []),
        Pick("pace", "Your pace", paces, default=pace),
        OTHER,
        Flag("called-shot", "Called shot"),
        Flag("target-running", "Target is running"),
        Flag("blindside", "Blindside"),
        Flag("darkness", "Darkness"),
    ]


def defence(book: Rulebook, sheet: Veteran, style: Style) -> Ability:
    """DEX, or the best skill that may stand in for it."""
    armed = [wielded_with(row) for item, row in sheet.carried(WEAPONS) if row.melee and item.equipped]
    stand_ins = {Style.SHOT: ["acrobatics.dodge"], Style.MELEE: armed, Style.BARE_HANDS: [*armed, "martial-arts"]}
    skills = [] if is_out(sheet) else [trained(book, sheet, subject) for subject in stand_ins[style]]
    return max([natural(book, sheet, Attribute.DEX), *filter(None, skills)], key=lambda each: each.rating.value)


def require_reach(situation: Situation[Veteran], name: str, feet: float | None, reach: int) -> None:
    book = situation.book
    if feet is not None:
        furthest = units.worded(book, Measure.DISTANCE, reach)
        situation.require(units.feet_in_units(book, feet) <= reach, f"{name} is beyond the range of {furthest}.")


def _band(situation: Situation[Veteran], strike: Strike, target: Person) -> str:
    if not strike.ranges:
        return BANDS[0]
    if target.distance is None:
        return str(situation.values.entered.get("range", BANDS[0]))
    require_reach(situation, target.name, target.distance, strike.ranges[-1])
    distance = units.feet_in_units(situation.book, target.distance)
    return BANDS[sum(distance > end for end in strike.ranges[:-1])]


def _attackers_modifiers(situation: Situation[Veteran], strike: Strike) -> Counter[str]:
    sheet, values = situation.actor.sheet, situation.values
    counts = {
        values.text("pace"): 1,
        "recoil": strike.recoils,
        "extra-target": (len(situation.targets) - 1) * strike.aimed,
        "extra-shot": strike.shots - 1,
        "called-shot": values.flag("called-shot"),
        "kick": bool(values.entered.get("kick")),
        "extra-limb": strike.style is Style.BARE_HANDS and sheet.enhancement("extra-limb") is not None,
        "webbed": strike.hand_held and sheet.is_limited_in("swimming"),
    }
    return Counter({name: int(count) for name, count in counts.items()})


def _targets_modifiers(situation: Situation[Veteran], strike: Strike, target: Person) -> Counter[str]:
    sheet, values, band = target.sheet, situation.values, _band(situation, strike, target)
    unseen = state(sheet, "invisible") is not None
    situation.require(not unseen or state(sheet, "spotted"), f"{target.name} is invisible, and must be spotted first.")
    absent = sheet.is_limited_in("control") and state(sheet, "controlling") is not None
    counts = {
        band: True,
        _darkness(situation, target): values.flag("darkness"),
        "target-running": values.flag("target-running") or state(sheet, "running") is not None,
        "target-evading": state(sheet, "evading") is not None,
        "blindside": absent or (values.flag("blindside") and not sheet.enhancement("radar-sense")),
        "camouflage": band != BANDS[0] and state(sheet, "camouflaged") is not None,
        "city-camouflage": band != BANDS[0] and state(sheet, "half-camouflaged") is not None,
        "invisible": unseen,
    }
    return Counter({name: int(count) for name, count in counts.items()})


def _darkness(situation: Situation[Veteran], target: Person) -> str:
    distance = None if target.distance is None else units.feet_in_units(situation.book, target.distance)
    senses = map(situation.actor.sheet.enhancement, ("radar-sense", "thermal-vision"))
    reaching = [each for each in senses if each and (distance is None or distance <= each.units)]
    if not reaching:
        return "darkness"
    return "dim-heat" if all(each.limited for each in reaching) else ""


def plan(situation: Situation[Veteran], strike: Strike, target: Person) -> tuple[Challenge, Blow]:
    """The Challenge to hit, and the blow that would follow."""
    book = situation.book
    counts = _attackers_modifiers(situation, strike) + _targets_modifiers(situation, strike, target)
    rows = [(row, counts[row.id]) for row in book[MODIFIERS] if counts[row.id]]
    to_hit = [
        *((row.name, row.hit * count) for row, count in rows),
        ("Size Reduction", target.sheet.units_of("size-reduction")),
        entered_modifier(situation),
    ]
    sides = Side(strike.skill, situation.actor), Side(defence(book, target.sheet, strike.style), target)
    blow = replace(strike.blow, modifiers=[(row.name, row.penetrate * count) for row, count in rows])
    return Challenge(
        "hit", *sides, to_hit, results=(MISS, "Hit"), title=f"{strike.skill.name} to hit {target.name}"
    ), blow


def foresee(situation: Situation[Veteran], strike: Strike) -> Forecast | None:
    if not situation.targets:
        return None
    book, target = situation.book, situation.targets[0]
    hit, blow = plan(situation, strike, target)
    forecast, damage = hit.forecast(book), blow.challenge(book, situation.actor, target).spread(book)
    return replace(forecast, working=f"to hit: {forecast.working}. Then to penetrate: {damage}")


def deliver(scene: Scene, strike: Strike) -> Procedure[Outcome]:
    plans = [(target, *plan(scene.situation, strike, target)) for target in scene.situation.targets]
    results = []
    for target, hit, blow in plans:
        if landed := (yield from resolve(scene, hit)):
            yield from Tell(f"{target.name} is hit.")
        results.append((yield from wounds.land(scene, blow, scene.actor, target)) if landed else MISS)
    return reported(f"attacks {listed(scene.situation.targets)} with {strike.name}", scene.situation.targets, results)


def listed(people: Sequence[Person]) -> str:
    return " and ".join(each.name for each in people)


def reported(title: str, targets: Sequence[Person], results: Sequence[str]) -> Outcome:
    each = [f"{target.name}: {result}" for target, result in zip(targets, results, strict=True)]
    hurt = any(result in wounds.WORDS.values() for result in results)
    return Outcome(title, results[0] if len(results) == 1 else "; ".join(each), Tone.GOOD if hurt else Tone.BAD)
