from typing import Literal

from django.db.models import Q
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.core.members import Member
from foundation.web.addresses import address_of
from foundation.web.links import public_url
from lore.relations import models, queries
from lore.wiki.actions import editing
from lore.wiki.models import Page
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.shapes import Listing, Paging, stretch

router = Router(tags=["Wiki"])

FactKind = Literal["in", "belongs", "named", "map", "pin"]


class PageNamed(BaseModel):
    id: str
    title: str


class Pin(BaseModel):
    map: str = Field(description="The id of the fact that is its map.")
    x: float = Field(description="Per cent of the picture's width, from its left.")
    y: float = Field(description="Per cent of its height, from its top.")


class Fact(BaseModel):
    id: str
    kind: FactKind = Field(description="Where a page is; what it belongs to; a named relation; a map; or a pin on one.")
    source: PageNamed
    target: PageNamed | None = Field(description="Null for a map.")
    words: str = Field(description="A relation's, such as `owes`, or a map's name.")
    secret: bool = Field(description="Only GMs get those that are.")
    picture: str | None = Field(description="A map's address, for a browser.")
    pin: Pin | None


class FactList(Listing):
    items: list[Fact]


class FactQuery(Paging):
    kind: FactKind | None = Field(None, description="Only facts of this kind.")
    page: str = Field("", description="Only those that have the page with this id at either end.")


@router.get("/campaigns/{campaign}/facts", response={200: FactList, **failing()})
def list_facts(request: Request, campaign: CampaignId, asked: Query[FactQuery]) -> FactList:
    """The relations, places, maps and pins whose pages you may read."""
    member = seat(request, campaign)
    facts = models.Fact.objects.visible_to(member)
    if asked.page:
        page = editing.find(member, asked.page)
        facts = queries.among(member, Q(source=page) | Q(target=page))
    facts = queries.with_pages(facts.filter(kind=asked.kind) if asked.kind else facts)
    found, cursor = stretch(facts, "uid", asked)
    return FactList(items=[_fact(request, member, each) for each in found], next_cursor=cursor)


def _fact(request: Request, member: Member, fact: models.Fact) -> Fact:
    picture = fact.picture and public_url(request, address_of("wiki_picture", member.campaign.slug, fact.picture))
    return Fact(
        id=fact.uid,
        source=_named(fact.source),
        target=_named(fact.target) if fact.target else None,
        picture=picture or None,
        pin=Pin(map=fact.on_map, x=fact.x, y=fact.y) if fact.on_map else None,
        **{name: getattr(fact, name) for name in ("kind", "words", "secret")},
    )


def _named(page: Page) -> PageNamed:
    return PageNamed(id=page.uid, title=page.title)
