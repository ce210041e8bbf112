"""Pages, versions and handouts as one member may see them. Templates are given these, never the rows."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Model

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from lore.wiki.models import Handout, Page, PageKind, PageRevision, Readership
from lore.wiki.statuses import ShownStatus, statuses_for, worded


@dataclass(frozen=True)
class PageView:
    """Its text is drawn apart, by `rendering`."""

    uid: str
    url: str
    title: str
    kind: PageKind
    done: bool
    audience: Readership
    locked: bool
    deleted_at: datetime | None
    tags: list[str]
    aliases: list[str]
    secret_tags: list[str]
    secret_aliases: list[str]
    picture: str  # its address
    secret_picture: str
    status: ShownStatus
    secret_status: ShownStatus
    lacks: frozenset[type[Model]] = frozenset()  # the `ATTACHMENTS` that need not be asked for

    def may_have(self, *attachments: type[Model]) -> bool:
        return not self.lacks.issuperset(attachments)

    @property
    def face(self) -> str:
        """For lists."""
        return self.picture or self.secret_picture

    @property
    def has_statuses(self) -> bool:
        return bool(statuses_for(self.kind))

    @property
    def true_status(self) -> ShownStatus:
        """As far as the member knows."""
        return self.secret_status or self.status


def view_for(page: Page, member: Member) -> PageView:
    page.campaign = member.campaign
    return PageView(
        uid=page.uid,
        url=page.get_absolute_url(),
        title=page.title,
        kind=PageKind(page.kind),
        done=page.done,
        audience=Readership(page.audience),
        locked=page.locked,
        deleted_at=page.deleted_at,
        tags=page.tags,
        aliases=page.aliases,
        secret_tags=page.secret_tags if member.is_gm else [],
        secret_aliases=page.secret_aliases if member.is_gm else [],
        picture=_address_of(page.picture, member),
        secret_picture=_address_of(page.secret_picture if member.is_gm else "", member),
        status=worded(page.kind, page.status),
        secret_status=worded(page.kind, page.secret_status if member.is_gm else ""),
    )


def _address_of(picture: str, member: Member) -> str:
    return address_of("wiki_picture", member.campaign.slug, picture) if picture else ""


@dataclass(frozen=True)
class RevisionView:
    uid: str
    title: str
    author: str
    created_at: datetime
    for_gms: bool


def revision_view(revision: PageRevision) -> RevisionView:
    author = revision.author.name if revision.author else ""
    return RevisionView(revision.uid, revision.title, author, revision.created_at, revision.audience == Readership.GM)


@dataclass(frozen=True)
class HandoutView:
    uid: str
    title: str
    shown_at: datetime
    page: PageView | None
    picture: str  # its uid, if it is one


def handout_view(handout: Handout, member: Member) -> HandoutView:
    page = view_for(handout.page, member) if handout.page else None
    return HandoutView(
        handout.uid, handout.title, handout.shown_at, page, handout.picture.uid if handout.picture else ""
    )
