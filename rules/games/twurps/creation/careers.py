"""Terms of work."""

from functools import partial

from pydantic import JsonValue

from rules.dice import Dice, Die
from rules.games.twurps.creation.life import Life
from rules.games.twurps.data import PROFESSIONS, STANDINGS
from rules.games.twurps.mechanics.background import open_careers
from rules.games.twurps.mechanics.jobs import can_rise, job_in, promotion_chance
from rules.games.twurps.mechanics.rolls import roll_under
from rules.games.twurps.rows.background import Career
from rules.procedures import Choose, Option, Procedure, Stage, Tell, Tone

STAY, CHANGE, FINISH = "stay", "change", "finish"
FAMILY_TRADE = 4  # how much likelier a child is to follow the family


def work(life: Life) -> Procedure[Career]:
    """Every term, returning the last career."""
    book, sheet, step = life.book, life.sheet, CHANGE
    ranks: dict[str, int] = {}
    for term in range(1, book.figure("most-terms") + 1):
        yield Stage("Career", sheet, f"Term {term}, from age {sheet.age}")
        if step == CHANGE:
            career = yield from _choose_career(life, term)
            yield from _enter(life, career, ranks.get(career.profession))
        yield from _serve(life, career, term)
        yield Stage("Career", sheet, f"End of term {term}, age {sheet.age}")
        ranks[career.profession] = sheet.job.rank
        if term == book.figure("most-terms") or (step := (yield from _what_next(life, term))) == FINISH:
            break
    return career


def _taught(life: Life, career: Career) -> list[str]:
    return [row.id for row in life.learnable([*career.skills, *life.book[PROFESSIONS][career.profession].skills])]


def _choose_career(life: Life, term: int) -> Procedure[Career]:
    careers = {career.id: career for career in open_careers(life.book, life.people.id)}
    options = [_career_option(life, career) for career in careers.values()]
    about = f"Your family’s profession is {life.sheet.family}, but you need not follow it."
    return careers[(yield from Choose(f"term.{term}.career", "Choose a career", options, help=about))]


def _career_option(life: Life, career: Career) -> Option:
    profession = life.book[PROFESSIONS][career.profession]
    skills = ", ".join(row.name for row in life.learnable(_taught(life, career)))
    stat = profession.promoted_on
    return Option(
        career.id,
        career.name,
        f"{skills}.{' Hazardous, and paid for it.' * career.hazardous}",
        group=f"{profession.name} · your {stat.label} adds {life.sheet.stats[stat]} to promotion",
        weight=FAMILY_TRADE if profession.name == life.sheet.family else 1,
    )


def _enter(life: Life, career: Career, rank_held: int | None) -> Procedure[None]:
    job = life.sheet.job = job_in(life.book, career, rank_held or life.by_status(STANDINGS).first_rank)
    yield Tell(f"{career.name}: you start as {job.title}, rank {job.rank}.")
    if rank_held is None:
        gain = life.book.figure("basic-training")
        for skill_id in _taught(life, career):
            life.gain(skill_id, gain)
        yield Tell(f"Learning the work adds {gain} to each of its skills.")


def _serve(life: Life, career: Career, term: int) -> Procedure[None]:
    book, sheet, years = life.book, life.sheet, life.book.figure("term-years")
    yield from life.study(
        f"term.{term}.skills.{career.id}",
        f"{years} years as {'an' if career.name[0] in 'AEIOU' else 'a'} {career.name}",
        [*_taught(life, career), *life.common_skills],
        book.figure("term-points"),
        "Share out what the work taught you. Each point adds 1%.",
    )
    sheet.age += years
    if can_rise(sheet.job):
        chance = promotion_chance(book, sheet, life.by_status(STANDINGS))
        if (yield from roll_under(book, f"term.{term}.promotion", "Promotion", chance)).passed:
            sheet.job.rank += 1
            yield Tell(f"You rise to {sheet.job.title}, rank {sheet.job.rank}.", Tone.GOOD)
        else:
            yield Tell(f"You are passed over, and remain {sheet.job.title}.")
    life.remember(f"{sheet.age - years}–{sheet.age}: {career.name}, {sheet.job.title}")


def _what_next(life: Life, term: int) -> Procedure[str]:
    sheet = life.sheet
    later = sheet.age + life.book.figure("term-years")
    warning = f" Ageing starts at {sheet.ageing_from}." * (0 < sheet.ageing_from <= later)
    options = [
        Option(STAY, "Another term", f"More skills and a chance of promotion, by the age of {later}.{warning}"),
        Option(CHANGE, "Change career", "A new profession starts again from its first rank."),
        Option(FINISH, "Begin play", f"Aged {sheet.age}, at rank {sheet.job.rank}, which sets your wage."),
    ]
    advice = partial(_settle_down, term, sheet.job.rank)
    return (yield from Choose(f"term.{term}.next", f"You are {sheet.age}. What now?", options, advice=advice))


def _settle_down(term: int, rank: int, dice: Dice) -> JsonValue:
    """Most serve two to four terms, and nobody stops without a wage."""
    urge = dice.throw(Die(6))
    if rank and urge < 2 * term - 1:
        return FINISH
    return CHANGE if urge == 6 and term == 1 else STAY
