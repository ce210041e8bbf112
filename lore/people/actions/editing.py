"""What an editor of a page does to its picture and status."""

from collections.abc import Mapping

from django.core.files.uploadedfile import UploadedFile

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing, writing_as_gm
from characters.portraits.actions import LONGEST_SIDE
from foundation.registry import Hook
from lore.people.actions.facts import hang, picture_of, put_picture, put_statuses
from lore.people.models import JOINABLE
from lore.wiki.actions import pictures
from lore.wiki.actions.editing import find, find_editable
from lore.wiki.models import Page
from lore.wiki.statuses import statuses_for
from rules.refusal import Refusal

# By hand. It is given the page, and its open and its secret status as they were.
STATUS_SET: Hook[[Journal, Page, str, str]] = Hook()


def change(
    member: Member,
    uid: str,
    statuses: Mapping[str, str],
    upload: UploadedFile[bytes] | None = None,
    *,
    secret: bool = False,
    key: str = "",
) -> None:
    """Of `status` and `secret_status`, only those that are given change. With `secret`, the picture is one."""
    if secret or "secret_status" in statuses:
        require_gm(member)
    kind = find_editable(member, uid).kind
    if any(statuses.values()) and not statuses_for(kind):
        raise Refusal(f"A {kind} has no status.", field="status")
    side = LONGEST_SIDE if kind in JOINABLE else 2 * LONGEST_SIDE  # A gallery shows dozens of faces at once.
    picture = pictures.upload(member, upload, key, longest_side=side) if upload is not None else None
    with writing(member, key) as journal:
        page = find_editable(member, uid)
        before = page.status, page.secret_status
        put_statuses(journal, page, **{"status": page.status, "secret_status": page.secret_status, **statuses})
        STATUS_SET.run(journal, page, *before)
        if picture:
            put_picture(journal, page, picture, secret=secret)


def remove_picture(member: Member, uid: str, *, secret: bool = False) -> None:
    with (writing_as_gm if secret else writing)(member) as journal:
        put_picture(journal, find_editable(member, uid), None, secret=secret)


def hide_picture(gm: Member, uid: str) -> None:
    """A sheet keeps it as its portrait."""
    with writing_as_gm(gm) as journal:
        page = find(gm, uid)
        if page.picture and page.secret_picture:
            raise Refusal("This page has a secret picture already. Remove that first.")
        if picture := picture_of(page):
            hang(journal, page, picture, secret=True)
            hang(journal, page, None, secret=False)


def reveal_picture(gm: Member, uid: str) -> None:
    with writing_as_gm(gm) as journal:
        if picture := picture_of(page := find(gm, uid), secret=True):
            put_picture(journal, page, picture)
            hang(journal, page, None, secret=True)


def reveal_status(gm: Member, uid: str) -> None:
    with writing_as_gm(gm) as journal:
        if (page := find(gm, uid)).secret_status:
            put_statuses(journal, page, page.secret_status, "")
