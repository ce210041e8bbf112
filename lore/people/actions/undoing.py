"""Taking back one's own change to a page's picture or status."""

from functools import partial

from django.shortcuts import get_object_or_404

from campaigns.core.members import Member
from campaigns.log import undoing
from campaigns.log.journal import Journal, writing
from campaigns.log.models import Audience, Event
from lore.people.actions.looks import STATUS_SET, store_picture, store_statuses
from lore.people.events import LooksChanged
from lore.wiki.actions.editing import find_editable
from lore.wiki.models import Picture, Readership
from lore.wiki.statuses import PageStatus
from rules.refusal import Refusal

STATUSES, PICTURES = ("status", "secret_status"), ("picture", "secret_picture")


class Step:
    """An edit of a page's picture or status, which begins when this is made."""

    def __init__(self, journal: Journal, editor: Member, uid: str) -> None:
        self.journal, self.editor, self.page = journal, editor, find_editable(editor, uid)
        self._before = {name: getattr(self.page, name) for name in (*STATUSES, *PICTURES)}

    def record(self) -> Event | None:
        """None if it changed nothing."""
        statuses, pictures = self._changes(STATUSES), self._changes(PICTURES)
        if not (statuses or pictures):
            return None
        body = LooksChanged.model_validate({"page": self.page.uid, "statuses": statuses, "pictures": pictures})
        if self.page.audience == Readership.PRIVATE:
            return self.journal.record(body, Audience.PRIVATE)
        return self.journal.record(body, Audience.SECRET if self.editor.is_gm else Audience.GM)

    def _changes(self, names: tuple[str, str]) -> dict[str, tuple[str, str]]:
        """A GM's step keeps the open and the secret one together, since a reveal changes both."""
        pairs = {name: (self._before[name], getattr(self.page, name)) for name in names[: 1 + self.editor.is_gm]}
        return pairs if any(before != after for before, after in pairs.values()) else {}


def undo(member: Member, uid: str, key: str = "") -> None:
    with writing(member, key) as journal:
        event = get_object_or_404(Event.objects.visible_to(member), uid=uid, kind=LooksChanged.kind, author=member)
        step = event.body
        assert isinstance(step, LooksChanged)
        page = find_editable(member, step.page)
        undoing.retrace(journal, event, back=True, skip_deleted=True, skip_clashes=True)  # the sheet's portrait
        if any(getattr(page, name) != after for name, (_, after) in [*step.statuses.items(), *step.pictures.items()]):
            raise Refusal("That has been changed again since, so it is left as it is.")
        journal.follow_up(partial(_put_back, member, step))  # once the page has followed that portrait


def _put_back(member: Member, step: LooksChanged, journal: Journal) -> None:
    page = find_editable(member, step.page)
    was: dict[str, str] = {name: before for name, (before, _) in step.statuses.items()}
    undone = page.status, page.secret_status
    store_statuses(journal, page, was.get("status", page.status), was.get("secret_status", page.secret_status))
    if PageStatus.DEAD in undone:  # A death that is put back is no new one, and keeps its date.
        STATUS_SET.run(journal, page, *undone)
    for name, (before, _) in step.pictures.items():
        picture = Picture.objects.filter(campaign=journal.campaign, uid=before).first()
        if before and not picture:
            raise Refusal("The earlier picture is no longer kept.")
        store_picture(journal, page, picture, secret=name == "secret_picture")
