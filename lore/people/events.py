from typing import Literal

from campaigns.log.events import EventBody
from lore.wiki.statuses import PageStatus

Status = PageStatus | Literal[""]


class LooksChanged(EventBody, frozen=True):
    """Stays out of the log, and keeps a page's picture and status for Undo. A player's has only the open ones."""

    kind = "looks"

    page: str
    statuses: dict[Literal["status", "secret_status"], tuple[Status, Status]]  # before and after
    pictures: dict[Literal["picture", "secret_picture"], tuple[str, str]]  # the same, as uids
