"""Skills and stats as chances."""

from rules.games.twurps.data import CONDITIONS
from rules.games.twurps.mechanics.background import is_on, skill_row
from rules.games.twurps.mechanics.options import HYPNOTIC_TEACHING
from rules.games.twurps.mechanics.wounds import penalty
from rules.games.twurps.rows.core import SkillRow
from rules.games.twurps.sheet import HIGHEST_SCORE, Person, Skill
from rules.games.twurps.vocabulary import Stat
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Derived, find

# Subjects of a check that are not skills. No id holds a full stop.
STAT = "stat."
LITERACY = "literacy"


def learn(sheet: Person, row: SkillRow, gain: int = 0) -> Skill:
    """A new skill starts at its stat."""
    skill = find(sheet.skills, row.id)
    if skill is None:
        skill = Skill(id=row.id, name=row.name, score=sheet.stats[row.stat])
        sheet.skills.append(skill)
    skill.score = min(skill.score + gain, HIGHEST_SCORE)
    return skill


def learning_pace(book: Rulebook) -> int:
    return book.figure("hypnotic-teaching") if is_on(book, HYPNOTIC_TEACHING) else 1


def starting_point(sheet: Person, row: SkillRow) -> int:
    """What the skill is, or would be once begun."""
    skill = find(sheet.skills, row.id)
    return skill.score if skill else sheet.stats[row.stat]


def skill_name(book: Rulebook, sheet: Person, skill_id: str) -> str:
    known = find(sheet.skills, skill_id) or skill_row(book, skill_id)
    return known.name if known else skill_id.replace("-", " ").title()


def skill_score(book: Rulebook, sheet: Person, skill_id: str) -> Derived:
    if skill := find(sheet.skills, skill_id):
        return Derived(skill.score, (f"{skill.name} {skill.score}",))
    row = skill_row(book, skill_id)
    if row is None or row.needs_training:
        return Derived(0, (f"{skill_name(book, sheet, skill_id)} 0, untrained",))
    return Derived(sheet.stats[row.stat], (f"{row.name} untrained: {row.stat.label} {sheet.stats[row.stat]}",))


def stats_of(sheet: Person) -> dict[str, tuple[str, int]]:
    """The name and score of each primary and finer stat."""
    finer = {each.id: (each.name, each.score) for each in sheet.finer_stats}
    return {stat.value: (stat.label, sheet.stats[stat]) for stat in Stat} | finer


def ability(book: Rulebook, sheet: Person, subject: str) -> tuple[str, Derived]:
    """The name and bare chance of a skill or a stat."""
    if stat := subject.startswith(STAT) and stats_of(sheet).get(subject.removeprefix(STAT)):
        (name, score), times = stat, book.figure("stat-check")
        return name, Derived(score * times, (f"{name} {score} × {times}",))
    if not (find(sheet.skills, subject) or skill_row(book, subject)):
        raise Refusal("That is neither on the sheet nor among this world’s skills.")
    return skill_name(book, sheet, subject), skill_score(book, sheet, subject)


def hindered(book: Rulebook, sheet: Person, chance: Derived) -> Derived:
    chance = chance.plus(-penalty(book, sheet), "wounds")
    for condition in sheet.conditions:
        if row := book[CONDITIONS].get(condition.id):
            chance = chance.plus(row.modifier, row.name.lower())
    return chance
