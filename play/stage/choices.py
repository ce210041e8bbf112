"""What a GM's chooser offers."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.core.members import Member
from campaigns.sessions.queries import sessions_of
from lore.wiki.models import Handout, Page, PageKind, Picture, Readership
from play.preparation.queries import at_the_table
from play.props.visibility import known_to
from play.scenes.board import Board
from play.stage.arrangement import arrangement_of
from play.stage.handouts import held_up
from play.state.props import Shown
from play.state.sight import Sight
from play.state.table import table_to_read

MOST_PICTURES = 24  # besides the backdrops, since each is fetched whole
MOST_HANDOUTS = 48
MOST_PAGES = 200


class Tile(NamedTuple):
    uid: str
    name: str
    icon: str
    picture_url: str = ""
    on_stage: bool = False
    secret: bool = False  # choosing it reveals it


def backdrops(gm: Member) -> list[Tile]:
    return _pictures(gm, list(Picture.objects.visible_to(gm).filter(backdrop=True).order_by("-pk")), "Backdrop")


def other_pictures(gm: Member) -> list[Tile]:
    newest = Picture.objects.visible_to(gm).filter(backdrop=False).order_by("-pk")[:MOST_PICTURES]
    return _pictures(gm, list(newest), "Picture")


def _pictures(gm: Member, pictures: list[Picture], noun: str) -> list[Tile]:
    hung = arrangement_of(gm.campaign).picture
    return [
        Tile(each.uid, f"{noun} {len(pictures) - place}", "image", _address(gm, each), each.uid == hung)
        for place, each in enumerate(pictures)
    ]


def scenes(gm: Member) -> list[Tile]:
    boards = (Board(gm, Sight(table_to_read(gm), scene)) for scene in gm.campaign.scene_set.all())
    return [Tile(each.uid, each.name, "map", each.thumbnail_url, each.showing) for each in boards]


def props(gm: Member) -> list[Tile]:
    return [
        Tile(each.uid, each.name, each.kind.icon, "", each.shown == Shown.ON_TABLE, each.shown == Shown.HIDDEN)
        for each in known_to(gm).defer("stored_sheet", "notes", "gm_notes")
    ]


def handouts(gm: Member) -> list[Tile]:
    held = held_up(gm)
    shown = Handout.objects.visible_to(gm).select_related("page", "picture").defer("page__text", "page__passages")
    return [_handout(gm, each, on_stage=bool(held and held.uid == each.uid)) for each in shown[:MOST_HANDOUTS]]


def recaps(gm: Member) -> list[Tile]:
    """Of the last session that has ended, if any has."""
    held, last = arrangement_of(gm.campaign).handout, sessions_of(gm.campaign).exclude(ended_at=None)[:1]
    return [Tile(each.uid, "Previously", "history", on_stage=each.uid == held) for each in last]


def prepared_pages(gm: Member) -> list[Tile]:
    """Those that the preparation keeps at hand, and that have yet to be handed out."""
    return _pages(_not_handed_out(gm).filter(uid__in=_prepared(gm)).order_by("sort_key"))


def other_pages(gm: Member) -> list[Tile]:
    """The last to be changed come first. A GM's private pages are left out."""
    pages = _not_handed_out(gm).exclude(uid__in=_prepared(gm)).exclude(audience=Readership.PRIVATE)
    return _pages(pages.order_by("-gm_changed_at")[:MOST_PAGES])


def _prepared(gm: Member) -> list[str]:
    return [link.removeprefix("page:") for link in at_the_table(gm).links if link.startswith("page:")]


def _not_handed_out(gm: Member) -> QuerySet[Page]:
    return Page.objects.visible_to(gm).filter(handouts=None)


def _pages(pages: QuerySet[Page]) -> list[Tile]:
    return [
        Tile(uid, title, PageKind(kind).icon, secret=audience != Readership.EVERYONE)
        for uid, title, kind, audience in pages.values_list("uid", "title", "kind", "audience")
    ]


def _handout(gm: Member, handout: Handout, *, on_stage: bool) -> Tile:
    if page := handout.page:
        return Tile(handout.uid, page.title, "scroll", "", on_stage, page.audience != Readership.EVERYONE)
    return Tile(handout.uid, handout.title, "image", _address(gm, handout.picture) if handout.picture else "", on_stage)


def _address(gm: Member, picture: Picture) -> str:
    return reverse("wiki_picture", args=[gm.campaign.slug, picture.uid])
