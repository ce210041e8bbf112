"""What an editor of a page does to its picture and status. Each returns the step to undo, if it changed anything."""

from collections.abc import Mapping

from django.core.files.uploadedfile import UploadedFile

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.log.journal import writing, writing_as_gm
from campaigns.log.models import Event
from characters.portraits.actions import LONGEST_SIDE
from lore.people.actions.looks import STATUS_SET, picture_of, put_picture, put_statuses, store_picture, store_statuses
from lore.people.actions.undoing import Step
from lore.people.models import JOINABLE
from lore.wiki.actions import pictures
from lore.wiki.actions.editing import find_editable
from lore.wiki.statuses import statuses_for
from rules.refusal import Refusal


def change(
    member: Member,
    uid: str,
    statuses: Mapping[str, str],
    upload: UploadedFile[bytes] | None = None,
    *,
    secret: bool = False,
    key: str = "",
) -> Event | None:
    """Of `status` and `secret_status`, only those that are given change. With `secret`, the picture is one."""
    if secret or "secret_status" in statuses:
        require_gm(member)
    kind = find_editable(member, uid).kind
    if any(statuses.values()) and not statuses_for(kind):
        raise Refusal(f"A {kind} has no status.", field="status")
    side = LONGEST_SIDE if kind in JOINABLE else 2 * LONGEST_SIDE  # A gallery shows dozens of faces at once.
    picture = pictures.upload(member, upload, key, longest_side=side) if upload is not None else None
    with writing(member, key) as journal:
        page = (step := Step(journal, member, uid)).page
        before = page.status, page.secret_status
        put = put_statuses if member.is_gm else store_statuses  # A player who guesses the secret does not end it.
        put(journal, page, **{"status": page.status, "secret_status": page.secret_status, **statuses})
        STATUS_SET.run(journal, page, *before)
        if picture:
            put_picture(journal, page, picture, secret=secret)
        return step.record()


def remove_picture(member: Member, uid: str, *, secret: bool = False) -> Event | None:
    with (writing_as_gm if secret else writing)(member) as journal:
        step = Step(journal, member, uid)
        put_picture(journal, step.page, None, secret=secret)
        return step.record()


def hide_picture(gm: Member, uid: str) -> Event | None:
    """A sheet keeps it as its portrait."""
    with writing_as_gm(gm) as journal:
        page = (step := Step(journal, gm, uid)).page
        if page.picture and page.secret_picture:
            raise Refusal("This page has a secret picture already. Remove that first.")
        if picture := picture_of(page):
            store_picture(journal, page, picture, secret=True)
            store_picture(journal, page, None, secret=False)
        return step.record()


def reveal_picture(gm: Member, uid: str) -> Event | None:
    with writing_as_gm(gm) as journal:
        page = (step := Step(journal, gm, uid)).page
        if picture := picture_of(page, secret=True):
            put_picture(journal, page, picture)
            store_picture(journal, page, None, secret=True)
        return step.record()


def reveal_status(gm: Member, uid: str) -> Event | None:
    with writing_as_gm(gm) as journal:
        page = (step := Step(journal, gm, uid)).page
        if page.secret_status:
            put_statuses(journal, page, page.secret_status, "")
        return step.record()
