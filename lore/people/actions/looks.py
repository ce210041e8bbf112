"""A page's picture and status. Each has an open value and a secret one, so keeping a secret changes nothing open."""

from django.utils import timezone

from campaigns.log.journal import Journal
from foundation.registry import Hook
from lore.people.queries import known_sheet, would_tell
from lore.wiki.actions.editing import announce
from lore.wiki.models import Page, Picture, PictureUse

# By hand. It is given the page, and its open and its secret status as they were.
STATUS_SET: Hook[[Journal, Page, str, str]] = Hook()


def put_statuses(journal: Journal, page: Page, status: str, secret_status: str) -> None:
    """Each is a `PageStatus`, or empty for none. A secret that is the same as what players are told is none."""
    store_statuses(journal, page, status, "" if secret_status == status else secret_status)


def store_statuses(journal: Journal, page: Page, status: str, secret_status: str) -> None:
    if (status, secret_status) != (page.status, page.secret_status):
        openly = status != page.status
        page.status, page.secret_status = status, secret_status
        _save(journal, page, "status", "secret_status", openly=openly)


def put_picture(journal: Journal, page: Page, picture: Picture | None, *, secret: bool = False) -> None:
    """Within an action. An open picture is the sheet's portrait too, if that tells players nothing."""
    before = picture_of(page)
    store_picture(journal, page, picture, secret=secret)
    if not secret and picture != before:
        share_with_sheet(journal, page, picture, replacing=before)


def share_with_sheet(journal: Journal, page: Page, picture: Picture | None, replacing: Picture | None = None) -> None:
    editor = journal.author
    if not (editor and (sheet := known_sheet(page, editor))) or would_tell(page, sheet, editor):
        return
    sheet = journal.rows.share(sheet)
    if picture or (replacing and replacing.file == sheet.portrait):
        with journal.editing(sheet) as document:
            document.portrait = picture.file if picture else ""


def store_picture(journal: Journal, page: Page, picture: Picture | None, *, secret: bool) -> None:
    """On the page alone, and not its sheet."""
    field, place = ("secret_picture", PictureUse.Place.SECRET_FACE) if secret else ("picture", PictureUse.Place.FACE)
    if getattr(page, field) == (uid := picture.uid if picture else ""):
        return
    setattr(page, field, uid)
    page.pictures.filter(place=place).delete()
    if picture:
        page.pictures.create(campaign=journal.campaign, picture=picture, place=place)
    _save(journal, page, field, openly=not secret)


def picture_of(page: Page, *, secret: bool = False) -> Picture | None:
    uid = page.secret_picture if secret else page.picture
    return Picture.objects.filter(campaign=page.campaign_id, uid=uid).first() if uid else None


def picture_from(journal: Journal, portrait: str) -> Picture:
    """The two share one file."""
    kept = Picture.objects.filter(campaign=journal.campaign, file=portrait)
    return kept.first() or kept.create(campaign=journal.campaign, file=portrait)


def _save(journal: Journal, page: Page, *fields: str, openly: bool) -> None:
    page.gm_changed_at = timezone.now()
    if openly:
        page.changed_at = page.gm_changed_at
    page.save(update_fields=[*fields, "changed_at", "gm_changed_at"])
    if not (page.staged_by or page.deleted_at):
        announce(journal, page, openly=openly)
