"""A death, and its taking back, on the page of the one who died."""

from campaigns.log.journal import Journal
from lore.people.actions.looks import put_statuses
from lore.people.models import Join
from lore.wiki.statuses import PageStatus

ALIVE, DEAD = PageStatus.ALIVE.value, PageStatus.DEAD.value


def mark_dead(journal: Journal, joined: Join, *, seen: bool, undone: bool = False) -> None:
    """Players are told only if they saw it, and know whose it was."""
    page, seen = joined.page, seen and joined.known
    is_the_same_death = undone or (page.secret_status or page.status) == DEAD
    if not (joined.before_death and is_the_same_death):
        _remember(joined, [page.status, page.secret_status])
    put_statuses(journal, page, DEAD if seen else page.status, DEAD)


def mark_alive(journal: Journal, joined: Join, *, seen: bool, undone: bool) -> None:
    """The statuses go back to what they were, except one that somebody has set since."""
    page, seen = joined.page, seen and joined.known
    status, secret = joined.before_death or (ALIVE, "")
    if page.status == DEAD and not undone:
        if not seen:  # Players go on believing what they saw.
            put_statuses(journal, page, DEAD, ALIVE)
            return
        status, secret = ALIVE if status == DEAD else status, ""
    truth = page.secret_status or page.status
    put_statuses(
        journal, page, status if page.status == DEAD else page.status, secret if truth == DEAD else page.secret_status
    )
    _remember(joined, [])


def _remember(joined: Join, statuses: list[str]) -> None:
    joined.before_death = statuses
    joined.save(update_fields=["before_death"])
