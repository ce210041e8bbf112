"""Making a character. This one procedure reads whichever background the rulebook holds."""

from rules.game import Created, Lost
from rules.games.twurps.creation import birth, childhood
from rules.games.twurps.creation.careers import work
from rules.games.twurps.creation.life import Life
from rules.games.twurps.creation.obstacles import obstacles
from rules.games.twurps.creation.shopping import go_shopping
from rules.games.twurps.data import NAMES, STANDINGS
from rules.games.twurps.mechanics.ageing import feels_the_years, roll_ageing, suffer_age
from rules.games.twurps.mechanics.background import is_on
from rules.games.twurps.mechanics.equipment import issue
from rules.games.twurps.mechanics.jobs import count_savings
from rules.games.twurps.mechanics.options import KIT
from rules.games.twurps.rows.background import Career
from rules.games.twurps.sheet import Person, Stats
from rules.games.twurps.vocabulary import Stat
from rules.procedures import Procedure, Stage, Tell, Write
from rules.refusal import Refusal
from rules.rulebook import Rulebook

SECTIONS = ("People", "Stats", "Looks", "Family", "Childhood", "Career", "Ageing", "Money", "Name")
NAMES_SUGGESTED = 6


def create(book: Rulebook) -> Procedure[Created[Person] | Lost]:
    if reasons := list(obstacles(book)):
        raise Refusal(f"This background cannot make a character. {' '.join(reasons)}")
    sheet = Person(stats=Stats(**dict.fromkeys(Stat, 0)), age=0)
    yield Stage("People", sheet)
    life = Life(book, sheet, (yield from birth.choose_people(book)))
    sheet.people = life.people.name
    yield from _grow_up(life)
    career = yield from work(life)
    yield Stage("Ageing", sheet)
    if age := (yield from _grow_older(life)):
        return Lost("Died of old age", f"The years caught up with this character at {age}, before play began.")
    yield Stage("Money", sheet)
    yield from count_savings(book, sheet, life.by_status(STANDINGS))
    yield from _take_tools(life, career)
    yield from go_shopping(book, sheet)
    yield Stage("Name", sheet)
    return Created((yield from Write("name", "What is your name?", suggestions=_names(life))), sheet)


def _grow_up(life: Life) -> Procedure[None]:
    yield Stage("Stats", life.sheet)
    yield from birth.roll_stats(life)
    yield from birth.roll_talent(life)
    yield Stage("Looks", life.sheet)
    yield from birth.settle_looks(life)
    yield Stage("Family", life.sheet)
    yield from childhood.settle_status(life)
    family = yield from childhood.roll_family(life)
    yield from childhood.roll_parents(life)
    yield Stage("Childhood", life.sheet)
    yield from childhood.learn_common_skills(life)
    yield from childhood.roll_childhood(life)
    yield from childhood.leave_home(life, family)


def _grow_older(life: Life) -> Procedure[int | None]:
    """Returns the age of death, if it comes to that."""
    book, sheet = life.book, life.sheet
    birthdays = [age for age in range(sheet.ageing_from, sheet.age + 1) if feels_the_years(book, sheet, age)]
    if not birthdays:
        yield Tell(f"At {sheet.age}, the years have not begun to tell.")
    for age in birthdays:
        suffer_age(sheet, (yield from roll_ageing(book, sheet, age)))
        if sheet.died_of_age:
            return age
    return None


def _take_tools(life: Life, career: Career) -> Procedure[None]:
    if is_on(life.book, KIT) and (tools := issue(life.book, life.sheet, career.kit)):
        yield Tell(f"Your work has left you with: {', '.join(item.name for item in tools)}.")


def _names(life: Life) -> list[str]:
    rows = life.book[NAMES].rows
    own = [row for row in rows if life.people.id in row.peoples] or [row for row in rows if not row.peoples] or rows
    given, family = own[0].given, own[0].family or ("",)
    # A replay must offer the same names again, so the sheet picks them instead of dice.
    stats = life.sheet.stats
    first, second = stats.strength + 3 * stats.intellect + life.sheet.age, stats.willpower + 3 * stats.coordination
    pairs = [
        (given[(first + step) % len(given)], family[(second + step) % len(family)]) for step in range(NAMES_SUGGESTED)
    ]
    return list(dict.fromkeys(" ".join(pair)[:120].strip() for pair in pairs))
