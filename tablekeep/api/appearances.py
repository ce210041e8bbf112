from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.log.events import Way
from campaigns.sessions.queries import sessions_of
from lore.appearances.queries import Appearances
from lore.wiki.actions import editing
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.sessions import SessionSummary, summary_of
from tablekeep.api.shapes import Listing, Paging, stretch

router = Router(tags=["Wiki"])


class Appearance(BaseModel):
    session: SessionSummary
    ways: list[Way] = Field(description="How it came up, as far as you could have seen.")


class AppearanceList(Listing):
    items: list[Appearance]


@router.get("/campaigns/{campaign}/pages/{page}/appearances", response={200: AppearanceList, **failing()})
def list_appearances(request: Request, campaign: CampaignId, page: str, paging: Query[Paging]) -> AppearanceList:
    """The sessions in which a page's subject came up, newest first."""
    member = seat(request, campaign)
    ways, every = Appearances(member, editing.find(member, page)).ways_by_session(), sessions_of(member.campaign)
    found, cursor = stretch(every.filter(pk__in=ways), "-started_at", paging, among=every)
    items = [Appearance(session=summary_of(request, it), ways=[*ways[it.pk]]) for it in found]
    return AppearanceList(items=items, next_cursor=cursor)
