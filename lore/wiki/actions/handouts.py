"""Showing a page or a picture to the table."""

from collections.abc import Sequence

from django.shortcuts import get_object_or_404
from django.utils import timezone
from pydantic import JsonValue

from campaigns.core.members import Member
from campaigns.log.events import Appearance, EventBody, Highlight, RecapPart, Slug, Way
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from foundation.registry import Hook
from lore.wiki.actions import editing
from lore.wiki.models import Handout, Page, Picture, Readership

HANDED_OUT: Hook[[Journal, Handout]] = Hook()


class HandedOut(EventBody, frozen=True):
    kind = "handout"
    template = "wiki/handed_out.jinja"
    landmark = has_appearances = True

    handout: Slug
    title: str
    page: Slug | None = None

    def words(self) -> str:
        return f"Handout: {self.title}"

    def highlights(self) -> Sequence[Highlight]:
        return [Highlight(RecapPart.REVEALED, self.words())]

    def appearances(self) -> Sequence[Appearance]:
        return [Appearance(Way.SHOWN, self.title, self.page)]

    def signal(self) -> JsonValue:
        return {"handout": self.handout}


def show_page(gm: Member, uid: str, key: str = "") -> Handout:
    """Shows a page to the table. It stays shared afterwards, read-only and without its secret passages."""
    with writing_as_gm(gm, key) as journal:
        return _hand_out_page(journal, gm, editing.find(gm, uid))


def show_picture(gm: Member, uid: str, title: str, key: str = "") -> Handout:
    """Shows only the picture. Any page that it is on keeps its own audience."""
    with writing_as_gm(gm, key) as journal:
        picture = get_object_or_404(Picture.objects.visible_to(gm), uid=uid)
        return _hand_out(journal, title or "A picture", picture=picture)


def show_again(journal: Journal, gm: Member, uid: str) -> Handout:
    handout = get_object_or_404(Handout.objects.visible_to(gm), uid=uid)
    if handout.page:
        return _hand_out_page(journal, gm, handout.page)
    return _hand_out(journal, handout.title, picture=handout.picture)


def take_back(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        handout = get_object_or_404(Handout.objects.visible_to(gm), uid=uid)
        listed_for_all = handout.page is None or handout.page.audience == Readership.EVERYONE
        handout.delete()
        editing.outdate_drawings(journal)
        journal.refresh(Topic.HANDOUTS, public=listed_for_all)


def _hand_out_page(journal: Journal, gm: Member, page: Page) -> Handout:
    if page.audience != Readership.EVERYONE:
        # Shared as locked, so that a few players' right to edit does not pass to everyone.
        editing.reshare(journal, page, gm, editing.Sharing(Readership.EVERYONE))
    return _hand_out(journal, page.title, page=page)


def _hand_out(journal: Journal, title: str, page: Page | None = None, picture: Picture | None = None) -> Handout:
    handout, _ = Handout.objects.update_or_create(
        campaign=journal.campaign, page=page, picture=picture, defaults={"title": title, "shown_at": timezone.now()}
    )
    journal.record(HandedOut(handout=handout.uid, title=title, page=page.uid if page else None))
    journal.refresh(Topic.HANDOUTS)
    editing.outdate_drawings(journal)
    HANDED_OUT.run(journal, handout)
    return handout
