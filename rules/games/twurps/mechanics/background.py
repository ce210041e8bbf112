"""What a background allows, once the campaign's options are taken into account."""

from typing import Any, TypeVar

from rules.games.twurps.data import CAREERS, LIMITS, LOCAL_SKILLS, PEOPLES, PROFESSIONS, SKILLS, STATUSES, WAYS, WORLD
from rules.games.twurps.rows.background import ByStatus, Career, Limit, People, Ways
from rules.games.twurps.rows.core import Profession, SkillRow
from rules.games.twurps.sheet import Person
from rules.rulebook import Rulebook
from rules.tables import Table, TableFile

B = TypeVar("B", bound=ByStatus)


def passage(book: Rulebook, part: str) -> str:
    return book[WORLD][part].text


def is_on(book: Rulebook, option_id: str) -> bool:
    """An option that the background does not offer is off."""
    return book.options.entered.get(option_id) is True


def available(book: Rulebook, needs: str) -> bool:
    return not needs or is_on(book, needs)


def peoples(book: Rulebook) -> list[People]:
    return [people for people in book[PEOPLES] if available(book, people.needs)]


def ways_of(book: Rulebook, people_id: str) -> Ways:
    return next((ways for ways in book[WAYS] if ways.people == people_id), Ways(id=people_id, people=people_id))


def for_status(book: Rulebook, table: TableFile[B], status_id: str) -> B | None:
    """Of two rows that fit equally, the later, so that a row which the GM adds takes effect."""
    rows = book[table].rows[::-1]
    named = (row for row in rows if status_id in row.statuses)
    return next(named, None) or next((row for row in rows if not row.statuses), None)


def _limits(book: Rulebook, people_id: str) -> list[Limit]:
    applying = (limit for limit in book[LIMITS] if not limit.peoples or people_id in limit.peoples)
    return [limit for limit in applying if not is_on(book, limit.unless)]


def skill_row(book: Rulebook, skill_id: str) -> SkillRow | None:
    return book[LOCAL_SKILLS].get(skill_id) or book[SKILLS].get(skill_id)


def open_skills(book: Rulebook, people_id: str = "") -> dict[str, SkillRow]:
    excluded = {skill for limit in _limits(book, people_id) for skill in limit.skills}
    return {row.id: row for row in (*book[SKILLS], *book[LOCAL_SKILLS]) if row.id not in excluded}


def open_professions(book: Rulebook, people_id: str = "") -> dict[str, Profession]:
    excluded = {profession for limit in _limits(book, people_id) for profession in limit.professions}
    return {row.id: row for row in book[PROFESSIONS] if row.id not in excluded}


def open_careers(book: Rulebook, people_id: str = "") -> list[Career]:
    """Grouped by profession. One that has no local career goes by its own name."""
    local = [career for career in book[CAREERS] if not career.peoples or people_id in career.peoples]
    careers = []
    for row in open_professions(book, people_id).values():
        own = [career for career in local if career.profession == row.id]
        careers += own or [Career(id=f"any-{row.id}"[:80], name=row.name, profession=row.id)]
    return careers


def people_of(book: Rulebook, sheet: Person) -> str:
    return _id_behind(book[PEOPLES], sheet.people, sheet)


def status_of(book: Rulebook, sheet: Person) -> str:
    return _id_behind(book[STATUSES], sheet.status, sheet)


def _id_behind(table: Table[Any], name: str, sheet: Person) -> str:
    """A name on a sheet may have been typed by hand, or be that of a row which has been renamed since."""
    pin = sheet.pins.get(f"{table.slug}: {name}", "")
    return pin if pin in table else next((row.id for row in table if row.name == name), pin)


def pinned(book: Rulebook, sheet: Person) -> Person:
    named = ((book[PEOPLES], sheet.people), (book[STATUSES], sheet.status))
    pins = {f"{table.slug}: {name}": _id_behind(table, name, sheet) for table, name in named}
    return sheet.model_copy(update={"pins": pins})
