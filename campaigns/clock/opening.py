from typing import Any

from rules.calendars.known import READY_MADE, CalendarKind
from rules.calendars.reading import read_date
from rules.clock import DAY
from rules.game import Game


def opening_clock(game: Game[Any], later: int = 0) -> dict[str, Any]:
    """The columns that start a new campaign on its game's first date, or so many seconds later."""
    day = read_date(READY_MADE[game.calendar], game.first_date, today=1)
    dated = {} if game.calendar is CalendarKind.DAYS else {"clock_dated": True, "calendar_kind": game.calendar.value}
    return dated | {"clock_start": (day - 1) * DAY + later}
