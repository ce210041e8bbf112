from datetime import datetime
from typing import Literal

from ninja import Query, Router
from pydantic import Field

from campaigns.core.members import Member
from foundation.web.links import public_url
from lore.wiki import listing, models
from lore.wiki.actions import editing
from lore.wiki.reading import text_for
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.people import PageFacts, Status, character_of, facts_of
from tablekeep.api.shapes import Listing, Paging, stretch

router = Router(tags=["Wiki"])

PageKind = Literal["person", "place", "faction", "item", "quest", "journal", "other"]
Readers = Literal["everyone", "chosen", "gm", "private"]


class PageSummary(PageFacts):
    id: str
    title: str
    kind: PageKind
    done: bool = Field(description="Of a quest.")
    tags: list[str]
    aliases: list[str]
    secret_tags: list[str] = Field(description="Empty unless you are a GM.")
    secret_aliases: list[str] = Field(description="Empty unless you are a GM.")
    audience: Readers = Field(description="Everyone; chosen players and the GMs; the GMs; or its author alone.")
    changed_at: datetime = Field(description="When it last changed in a way that you can see.")
    url: str = Field(description="Its page, for a browser.")


class PageList(Listing):
    items: list[PageSummary]


class Page(PageSummary):
    markdown: str = Field(
        description="GMs get its secret passages, between `%%` marks. Others get those revealed to them."
    )
    character: str | None = Field(description="The id of the character or bestiary entry that it is, if you may know.")


class PageQuery(Paging):
    kind: PageKind | None = Field(None, description="Only pages of this kind.")
    status: Status | None = Field(None, description="Only pages with this status. For a GM, a secret one comes first.")
    tag: str = Field("", description="Only pages with this tag.")
    name: str = Field("", description="Only pages with this in their title or an alias, whatever its case or accents.")


@router.get("/campaigns/{campaign}/pages", response={200: PageList, **failing()})
def list_pages(request: Request, campaign: CampaignId, asked: Query[PageQuery]) -> PageList:
    """The wiki pages that you may read, by title."""
    member = seat(request, campaign)
    pages = listing.filtered(member, kind=asked.kind or "", tag=asked.tag, name=asked.name, status=asked.status or "")
    pages = pages.without_text()
    found, cursor = stretch(pages, "sort_key", asked, among=models.Page.objects.open_to(member))
    return PageList(items=[_summary(request, member, page) for page in found], next_cursor=cursor)


@router.get("/campaigns/{campaign}/pages/{page}", response={200: Page, **failing()})
def get_page(request: Request, campaign: CampaignId, page: str) -> Page:
    """A wiki page, with its text."""
    member = seat(request, campaign)
    row = editing.find(member, page)
    markdown, character = text_for(member, row.parted, row), character_of(member, row)
    return Page(**dict(_summary(request, member, row)), markdown=markdown, character=character)


def _summary(request: Request, member: Member, page: models.Page) -> PageSummary:
    facts = {name: getattr(page, name) for name in ("title", "kind", "done", "tags", "aliases", "audience")}
    facts |= {name: getattr(page, name) if member.is_gm else [] for name in ("secret_tags", "secret_aliases")}
    url = public_url(request, page.get_absolute_url())
    return PageSummary(
        id=page.uid, changed_at=page.changed_for(member), url=url, **facts, **dict(facts_of(request, member, page))
    )
