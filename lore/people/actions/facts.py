"""A page's picture and status. Each has an open value and a secret one, so keeping a secret changes nothing open."""

from django.utils import timezone

from campaigns.log.journal import Journal
from characters.core.models import Character
from lore.people.models import Join
from lore.people.names import goes_by
from lore.wiki.actions.editing import announce
from lore.wiki.models import Page, Picture, PictureUse


def put_status(journal: Journal, page: Page, status: str, *, secret: bool = False) -> None:
    """Within an action. The status is a `PageStatus`, or empty for none."""
    put_statuses(journal, page, *((page.status, status) if secret else (status, page.secret_status)))


def put_statuses(journal: Journal, page: Page, status: str, secret_status: str) -> None:
    """A secret that is the same as what players are told is none."""
    secret_status = "" if secret_status == status else secret_status
    if (status, secret_status) != (page.status, page.secret_status):
        openly = status != page.status
        page.status, page.secret_status = status, secret_status
        _save(journal, page, "status", "secret_status", openly=openly)


def put_picture(journal: Journal, page: Page, picture: Picture | None, *, secret: bool = False) -> None:
    """Within an action. An open picture is the sheet's portrait too, if players may know that the two are one."""
    before = picture_of(page)
    hang(journal, page, picture, secret=secret)
    character = None if secret or picture == before else _known_sheet(journal, page)
    if character and (picture or (before and before.file == character.portrait)):
        with journal.editing(character) as document:
            document.portrait = picture.file if picture else ""


def hang(journal: Journal, page: Page, picture: Picture | None, *, secret: bool) -> None:
    """On the page alone."""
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


def _known_sheet(journal: Journal, page: Page) -> Character | None:
    """A player who may edit the page does not change a sheet that is not theirs."""
    join = Join.objects.filter(page=page).values_list("character__uid", "known_as").first()
    character = journal.rows.find(Character, join[0]) if join else None
    if not (join and character and goes_by(character.name, join[1])):
        return None
    return character if journal.author and character.answers_to(journal.author) else None


def _save(journal: Journal, page: Page, *fields: str, openly: bool) -> None:
    page.gm_changed_at = timezone.now()
    if openly:
        page.changed_at = page.gm_changed_at
    page.save(update_fields=[*fields, "changed_at", "gm_changed_at"])
    if not (page.staged_by or page.deleted_at):
        announce(journal, page, openly=openly)
