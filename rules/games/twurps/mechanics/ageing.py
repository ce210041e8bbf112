"""Growing old, in the wizard and in play."""

from rules.games.twurps.data import AGEING
from rules.games.twurps.mechanics.background import is_on
from rules.games.twurps.mechanics.options import ANTIAGATHICS, lifespan_option
from rules.games.twurps.rows.background import Lifespan, Ways
from rules.games.twurps.rows.core import Ageing
from rules.games.twurps.sheet import Person
from rules.games.twurps.vocabulary import Stat
from rules.procedures import Procedure, Roll, Tell, Tone
from rules.rulebook import Rulebook


def usual_ageing_from(book: Rulebook, lifespan: int) -> int:
    return max(lifespan - book.figure("ageing-lead"), 1)


def usual_parents_modifier(book: Rulebook, lifespan: int) -> int:
    return book.figure("usual-lifespan") - lifespan


def _own_lifespan(book: Rulebook, ways: Ways) -> int | None:
    return None if ways.lifespan is None else int(book.options.entered.get(lifespan_option(ways), ways.lifespan))


def ageing_from(book: Rulebook, ways: Ways, family: Lifespan) -> int:
    """A people's own lifespan comes before the family's. 0 is never."""
    if (own := _own_lifespan(book, ways)) is not None:
        return own and usual_ageing_from(book, own)
    return family.ageing_from or usual_ageing_from(book, family.lifespan)


def parents_modifier(book: Rulebook, family: Lifespan) -> int:
    return usual_parents_modifier(book, family.lifespan) if family.parents is None else family.parents


def feels_the_years(book: Rulebook, sheet: Person, age: int) -> bool:
    """Whether this birthday calls for a roll."""
    if not sheet.ageing_from or age < sheet.ageing_from or is_on(book, ANTIAGATHICS):
        return False
    return (age - sheet.ageing_from) % book.figure("ageing-every") == 0


def roll_ageing(book: Rulebook, sheet: Person, age: int) -> Procedure[Ageing]:
    added = (age - sheet.ageing_from) * book.figure("ageing-step")
    dice = book.dice_of(AGEING) + (f"+{added}" if added else "")
    rolled = yield from Roll(f"ageing.{age}", f"Ageing at {age}", dice, help="Low is kind.")
    row = book[AGEING].at(rolled.total)
    lost = ", ".join(f"{stat.label} −{loss}" for stat, loss in _losses(row).items())
    tone = Tone.DISASTER if row.fatal else Tone.BAD if lost else Tone.PLAIN
    yield Tell(f"At {age}: {row.name.lower()}" + (f" ({lost})." if lost else "."), tone)
    return row


def suffer_age(sheet: Person, row: Ageing) -> None:
    for stat, loss in _losses(row).items():
        sheet.stats[stat] = max(sheet.stats[stat] - loss, min(sheet.stats[stat], 1))
    sheet.died_of_age = sheet.died_of_age or row.fatal


def _losses(row: Ageing) -> dict[Stat, int]:
    return {stat: loss for stat in Stat if (loss := getattr(row, stat, 0))}
