"""Attributes and skills as they stand, and what makes every Challenge harder."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.games.underground.data import BOOSTS, PSYCHOSES, SKILLS, WOUNDS
from rules.games.underground.mechanics.conditions import rows_in_force, state
from rules.games.underground.rows import Psychosis, SkillRow, Weapon, WoundRow
from rules.games.underground.sheet import Skill, Veteran
from rules.games.underground.vocabulary import Attribute, Wound, plain
from rules.rulebook import Rulebook
from rules.sheets import Derived, Entry, find, free_id
from rules.text.words import signed

Modifier = tuple[str, int]  # why, and how much

MIND_PROBE_DRUG = "haloperidol"
TOO_QUICK_TO_NOTICE = 7


def flat(label: str, value: int) -> Derived:
    return Derived(value, (f"{label} {plain(value)}",))


def adjusted(rating: Derived, modifiers: Iterable[Modifier]) -> Derived:
    for reason, amount in modifiers:
        if amount:
            rating = rating.then(f"{signed(amount)} {reason}", rating.value + amount)
    return rating


def boost(book: Rulebook, units: int) -> int:
    row = book[BOOSTS].at(units)
    return row.adds + max(units - row.high, 0)


def attribute(book: Rulebook, sheet: Veteran, which: Attribute) -> Derived:
    changes = [(each.name, boost(book, each.units)) for each in sheet.enhancements if each.row.get("boosts") == which]
    if which in (Attribute.STR, Attribute.RES):
        changes.append(("Size Reduction", -sheet.units_of("size-reduction")))
    if which in (Attribute.STR, Attribute.SPD) and sheet.surge and state(sheet, "surging"):
        changes.append(("Adrenal Surge", (sheet.surge + (which is Attribute.STR)) // 2))
    return adjusted(flat(which.label, sheet.attributes[which]), changes)


def skill_rating(book: Rulebook, sheet: Veteran, skill: Skill) -> Derived:
    base = flat(skill.attribute.label, attribute(book, sheet, skill.attribute).value)
    return adjusted(base, [("skill", skill.level), ("specialty", skill.focus)])


@dataclass(frozen=True)
class Ability:
    name: str
    rating: Derived
    attribute: Attribute | None = None
    trained: bool = True


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60] or "entry"


def wielded_with(weapon: Weapon) -> str:
    return f"{weapon.skill}.{slug(weapon.specialty)}" if weapon.specialty else weapon.skill


def named(names: Iterable[str]) -> list[Entry]:
    entries: list[Entry] = []
    for name in names:
        entries.append(Entry(id=free_id(entries, slug(name)), name=name[:120]))
    return entries


def natural(book: Rulebook, sheet: Veteran, which: Attribute) -> Ability:
    return Ability(which.label, attribute(book, sheet, which), which)


def ability(book: Rulebook, sheet: Veteran, subject: str) -> Ability | None:
    """For `dex`, `thief` or `thief.stealth`. None if it cannot be tried without training."""
    if subject in list(Attribute):
        return natural(book, sheet, Attribute(subject))
    skill_id, _, wanted = subject.partition(".")
    skill, row = find(sheet.skills, skill_id), book[SKILLS].get(skill_id)
    specialty = next((each for each in (row.specialties if row else ()) if slug(each) == wanted), "")
    if skill and (not wanted or not skill.specialties or wanted in {slug(each.name) for each in skill.specialties}):
        return Ability(specialty or skill.name, skill_rating(book, sheet, skill), skill.attribute)
    if row and (row.unskilled or specialty in row.open_to_all):
        return unskilled(book, sheet, specialty or row.name, row.attribute)
    return None


def unskilled(book: Rulebook, sheet: Veteran, name: str, which: Attribute) -> Ability:
    base = flat(which.label, attribute(book, sheet, which).value)
    return Ability(name, adjusted(base, [("unskilled", -book.figure("unskilled"))]), which, trained=False)


def trained(book: Rulebook, sheet: Veteran, subject: str) -> Ability | None:
    found = ability(book, sheet, subject)
    return found if found and found.trained else None


def new_skill(row: SkillRow, level: int = 0) -> Skill:
    return Skill(id=row.id, name=row.name, attribute=row.attribute, level=level)


def focus_for(taken: int, offered: int) -> int:
    if not 0 < taken < offered:
        return 0
    return 2 if taken == 1 and offered > 2 else 1


def psychosis(book: Rulebook, sheet: Veteran) -> Psychosis | None:
    """The psychosis of the highest-rated enhancement. The unenhanced have none, and gain no Stress."""
    ranked = sorted(sheet.enhancements, key=lambda each: -each.units)
    rows = (book[PSYCHOSES].get_even_retired(str(each.row.get("psychosis"))) for each in ranked)
    return next(filter(None, rows), None)


def showing(book: Rulebook, sheet: Veteran) -> Psychosis | None:
    return psychosis(book, sheet) if state(sheet, "episode") else None


def resting_tolerance(sheet: Veteran) -> Derived:
    burdens = [(each.name, -each.stress) for each in sheet.enhancements if each.row.get("continuous")]
    return adjusted(flat("Base", sheet.base_tolerance), burdens)


def tolerance(sheet: Veteran) -> Derived:
    """Without the medication's bonus, which is the GM's secret."""
    craving = sheet.is_limited_in("mind-probe") and not find(sheet.doses, MIND_PROBE_DRUG)
    return adjusted(resting_tolerance(sheet), [("without Haloperidol", -2 * craving)])


def wound_row(book: Rulebook, sheet: Veteran) -> WoundRow | None:
    return book[WOUNDS].get(min(sheet.wound, Wound.IN).name.lower())


def hindrances(book: Rulebook, sheet: Veteran, using: Attribute | None = None) -> list[Modifier]:
    found = [(row.name.lower(), row.penalty) for row in rows_in_force(book, sheet)]
    if wound := wound_row(book, sheet):
        found.append((sheet.wound.name, wound.penalty))
    if episode := showing(book, sheet):
        found.append((episode.name, episode.penalty))
    mental = using in (Attribute.INT, Attribute.WILL)
    if mental and sheet.is_limited_in("reduced-fatigue") and state(sheet, "sleepless"):
        found.append(("short of sleep", 2))
    return [each for each in found if each[1]]


def inattention(book: Rulebook, sheet: Veteran) -> list[Modifier]:
    """What great boosted speed or dexterity adds to noticing things."""
    quick = any(
        sheet.enhancement(kind) and attribute(book, sheet, which).value > TOO_QUICK_TO_NOTICE
        for kind, which in (("boosted-speed", Attribute.SPD), ("boosted-dexterity", Attribute.DEX))
    )
    return [("too quick to notice", 2 * quick)]
