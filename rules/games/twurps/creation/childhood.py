"""Family, childhood and leaving home."""

from collections.abc import Sequence

from rules.clock import counted
from rules.games.twurps.creation.life import Life
from rules.games.twurps.data import CHILDHOODS, FAMILIES, LIFESPANS, PARENTS, STANDINGS, STATUSES, UPBRINGINGS
from rules.games.twurps.mechanics.ageing import ageing_from, parents_modifier
from rules.games.twurps.mechanics.background import for_status, is_on, open_professions
from rules.games.twurps.mechanics.coins import coinage
from rules.games.twurps.mechanics.options import CHOOSE_STATUS
from rules.games.twurps.mechanics.skills import LITERACY, learning_pace
from rules.games.twurps.rows.core import Lesson, Profession, Result
from rules.procedures import Choose, Option, Procedure, Roll, Tell
from rules.rulebook import Rulebook
from rules.text.words import signed

BY_DICE = "by.dice"
# A world that excludes nearly everything would otherwise have its players rolling all night.
MOST_FAMILY_ROLLS = 10


def settle_status(life: Life) -> Procedure[None]:
    book, chosen = life.book, BY_DICE
    if is_on(book, CHOOSE_STATUS):
        options = [Option(row.id, row.name, _prospects(book, row), weight=0) for row in book[STATUSES]]
        chosen = yield from Choose(
            "status.chosen", "What were you born to?", [Option(BY_DICE, "Let the dice say"), *options]
        )
    if chosen == BY_DICE:
        about = "Your place in society. It can shape your schooling, your career and your savings."
        rolled = yield from Roll("status", "Family status", book.dice_of(STATUSES), help=about)
        chosen = book[STATUSES].at(rolled.total).id
    status = book[STATUSES][chosen]
    life.status, life.sheet.status = status.id, status.name
    life.sheet.ageing_from = ageing_from(book, life.ways, life.by_status(LIFESPANS))
    yield Tell(f"Your family’s status is {status.name}.")


def _prospects(book: Rulebook, status: Result) -> str:
    standing, span = for_status(book, STANDINGS, status.id), for_status(book, LIFESPANS, status.id)
    assert standing and span  # noqa: PT018
    facts = [
        f"Lifespan {span.lifespan}.",
        f"Starts at rank {standing.first_rank}." * bool(standing.first_rank),
        f"Promotion {signed(standing.promotion)} from rank {standing.barrier}." * bool(standing.promotion),
        f"Savings of {coinage(book).show(standing.savings)} for each point rolled." * bool(standing.savings),
    ]
    return " ".join(filter(None, facts))


def roll_family(life: Life) -> Procedure[Profession]:
    book = life.book
    allowed = open_professions(book, life.people.id)
    about = "You can learn its skills while you are young, whatever career you choose later."
    for attempt in range(1, MOST_FAMILY_ROLLS + 1):
        rolled = yield from Roll(f"family.{attempt}", "Family profession", book.dice_of(FAMILIES), help=about)
        wanted = book[FAMILIES].at(rolled.total).profession
        if wanted in allowed:
            break
        yield Tell("That profession is not open to your family here. Roll again.")
    else:
        options = [Option(row.id, row.name) for row in allowed.values()]
        wanted = yield from Choose("family.chosen", "What is your family’s profession?", options)
    life.sheet.family = allowed[wanted].name
    yield Tell(f"The family’s profession is {allowed[wanted].name}.")
    return allowed[wanted]


def roll_parents(life: Life) -> Procedure[None]:
    book, fates = life.book, []
    modifier = parents_modifier(book, life.by_status(LIFESPANS))
    dice = book.dice_of(PARENTS) + (f"{modifier:+}" if modifier else "")
    for parent in ("Mother", "Father"):
        rolled = yield from Roll(f"parent.{parent.lower()}", f"{parent}’s health", dice, help="Low is healthy.")
        row = book[PARENTS].at(rolled.total)
        fates.append(f"{parent} {row.name}")
        yield from _take_to_heart(life, row, f"By the time you leave home, your {parent.lower()} is {row.name}")
    life.sheet.parents = "; ".join(fates).capitalize()


def _take_to_heart(life: Life, lesson: Lesson, text: str) -> Procedure[None]:
    gained = life.gain(lesson.skill, lesson.gain)
    yield Tell(f"{text} ({gained})." if gained else f"{text}.")


def learn_common_skills(life: Life) -> Procedure[None]:
    upbringing = life.by_status(UPBRINGINGS)
    life.gain(LITERACY, upbringing.literacy)
    yield from _pick_up(life, "transport", "How do you get about?", upbringing.transport)
    yield from _pick_up(life, "weapon", "Which weapon did you grow up with?", life.ways.weapons or upbringing.weapons)


def _pick_up(life: Life, key: str, title: str, skill_ids: Sequence[str]) -> Procedure[None]:
    if not (rows := life.learnable(skill_ids)):
        return
    gain, chosen = life.book.figure("common-skill"), rows[0].id
    if len(rows) > 1:
        options = [
            Option(row.id, row.name, f"Starts at {row.stat.label} + {gain}.", weight=3 if row is rows[0] else 1)
            for row in rows
        ]
        chosen = yield from Choose(f"common.{key}", title, options, help="You can keep it up in any career.")
    life.gain(chosen, gain)
    life.common_skills.append(chosen)


def roll_childhood(life: Life) -> Procedure[None]:
    about = "Something that happened to you, and the skill that it taught."
    rolled = yield from Roll("childhood", "Childhood", life.book.dice_of(CHILDHOODS), help=about)
    lesson = life.book[CHILDHOODS].at(rolled.total)
    yield from _take_to_heart(life, lesson, lesson.name)


def leave_home(life: Life, family: Profession) -> Procedure[None]:
    book, upbringing = life.book, life.by_status(UPBRINGINGS)
    starts = book.figure("schooling-age") if upbringing.schooling is None else upbringing.schooling
    dice = upbringing.leaves_home or f"1d6+{book.figure('leaving-age')}"
    about = f"Schooling counts from {starts} until you go to work."
    life.sheet.age = (yield from Roll("leaving", "Age of leaving home", dice, help=about)).total
    years = max(life.sheet.age - starts, 0)
    schooled = f"after {counted(years, 'year')} of schooling" if years else "with no schooling at all"
    yield Tell(f"You go to work at {life.sheet.age}, {schooled}.")
    life.remember(f"Went to work at {life.sheet.age}, {schooled}")
    yield from life.study(
        "schooling",
        "What did you learn while young?",
        [*life.common_skills, LITERACY, *family.skills],
        years * book.figure("school-points") * learning_pace(book),
        "These are your common skills and your family’s. Each point adds 1%.",
    )
