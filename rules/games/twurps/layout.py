"""What the sheet and the wizard's card draw."""

from dataclasses import dataclass
from itertools import groupby

from rules.games.twurps.mechanics import zero_g
from rules.games.twurps.mechanics.background import passage
from rules.games.twurps.mechanics.coins import coinage
from rules.games.twurps.mechanics.equipment import arms, protection
from rules.games.twurps.mechanics.hits import damage_dice, initiative, strike_chance
from rules.games.twurps.mechanics.jobs import wage_in_words
from rules.games.twurps.mechanics.skills import STAT, hindered, stats_of
from rules.games.twurps.mechanics.wounds import endurance, penalty, wounds
from rules.games.twurps.moves.advancement import days_for_a_point
from rules.games.twurps.moves.attacks import shots_left
from rules.games.twurps.moves.checks import by_kind, kind_of
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Location, Stat
from rules.moves import Offer
from rules.rulebook import Rulebook
from rules.sheets import Derived, find


@dataclass(frozen=True)
class StatLine:
    id: str
    label: str
    score: int
    subject: str


@dataclass(frozen=True)
class SkillLine:
    id: str
    name: str
    score: int
    training: str


@dataclass(frozen=True)
class SkillGroup:
    label: str
    skills: list[SkillLine]


@dataclass(frozen=True)
class WeaponLine:
    name: str
    strike: Derived
    damage: str
    range: str
    shots: str


@dataclass(frozen=True)
class BodyPart:
    id: str
    label: str
    armour: int
    wound: str
    severity: str


@dataclass(frozen=True)
class Layout:
    world: str
    stats: list[StatLine]
    finer_stats: list[StatLine]
    skills: list[SkillGroup]
    weapons: list[WeaponLine]
    body: list[BodyPart]
    initiative: Derived
    pace: int
    endurance: int
    penalty: int
    wage: str
    purse: str
    drift: list[str]
    control: Derived | None  # only without gravity


def lay_out(book: Rulebook, sheet: Person) -> Layout:
    stats = [StatLine(each, name, score, STAT + each) for each, (name, score) in stats_of(sheet).items()]
    return Layout(
        world=passage(book, "name"),
        stats=stats[: len(Stat)],
        finer_stats=stats[len(Stat) :],
        skills=_skills(book, sheet),
        weapons=_weapons(book, sheet),
        body=_body(book, sheet),
        initiative=initiative(sheet),
        pace=zero_g.pace(book, sheet),
        endurance=endurance(book, sheet),
        penalty=penalty(book, sheet),
        wage=wage_in_words(book, sheet),
        purse=coinage(book).show(sheet.money),
        drift=zero_g.statuses(book, sheet),
        control=hindered(book, sheet, zero_g.control(book, sheet)) if zero_g.is_weightless(book, sheet) else None,
    )


def _skills(book: Rulebook, sheet: Person) -> list[SkillGroup]:
    def line(offer: Offer) -> SkillLine:
        skill = find(sheet.skills, offer.subject)
        assert skill
        progress = f"In training: {skill.studied} of {days_for_a_point(book, skill)} days"
        return SkillLine(skill.id, skill.name, skill.score, progress if skill.id == sheet.studying else "")

    ordered = by_kind([Offer(skill.id, skill.name, kind_of(book, skill.id)) for skill in sheet.skills])
    return [SkillGroup(kind, list(map(line, offers))) for kind, offers in groupby(ordered, lambda offer: offer.group)]


def _weapons(book: Rulebook, sheet: Person) -> list[WeaponLine]:
    return [
        WeaponLine(
            arm.name,
            strike_chance(book, sheet, arm.weapon),
            damage_dice(book, sheet, arm.weapon),
            f"{arm.weapon.range:,} hexes" if arm.weapon.range else "Hand to hand",
            shots_left(arm),
        )
        for arm in arms(sheet)
    ]


def _body(book: Rulebook, sheet: Person) -> list[BodyPart]:
    levels = {wound.location: wound.level for wound in wounds(book, sheet)}
    return [
        BodyPart(
            each.value,
            each.label,
            protection(sheet, each),
            levels[each].name if each in levels else "",
            levels[each].leaves if each in levels else "",
        )
        for each in Location
    ]
