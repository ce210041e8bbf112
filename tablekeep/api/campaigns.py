from datetime import datetime

from ninja import Router
from pydantic import BaseModel, Field

from campaigns.core.members import Member, Role
from foundation.web.links import public_url
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.shapes import Listing, Person

router = Router(tags=["Campaigns"])


class Me(BaseModel):
    username: str
    name: str
    token_name: str
    read_only: bool = Field(description="Whether this token is kept from rolling and editing.")


class Seat(Person):
    role: Role


class CampaignSummary(BaseModel):
    id: str
    name: str
    description: str
    game: str = Field(description="Such as `bughunters`.")
    setting: str | None
    archived: bool = Field(description="An archived campaign can be read, but not changed.")
    created_at: datetime
    you: Seat
    url: str = Field(description="Its page, for a browser.")


class CampaignList(Listing):
    items: list[CampaignSummary]


class Clock(BaseModel):
    seconds: int = Field(description="The game time that has passed.")
    text: str = Field(description="What the table shows, such as `Day 12, 04:10`.")


class Campaign(CampaignSummary):
    clock: Clock
    live_session: str | None = Field(description="The `id` of the session being played.")
    allows_real_dice: bool
    members: list[Seat]


@router.get("/me", response={200: Me, **failing()})
def get_me(request: Request) -> Me:
    """Whose token this is."""
    user, token = request.auth.user, request.auth
    return Me(username=user.username, name=user.name, token_name=token.name, read_only=token.read_only)


@router.get("/campaigns", response={200: CampaignList, **failing()})
def list_campaigns(request: Request) -> CampaignList:
    """Every campaign in which you have a seat, in the order that you joined them."""
    seats = Member.objects.current().filter(user=request.auth.user).select_related("campaign")
    return CampaignList(items=[_summary(request, member) for member in seats], next_cursor=None)


@router.get("/campaigns/{campaign}", response={200: Campaign, **failing()})
def get_campaign(request: Request, campaign: CampaignId) -> Campaign:
    """A campaign, with its members and its clock."""
    member = seat(request, campaign)
    row = member.campaign
    return Campaign(
        **dict(_summary(request, member)),
        clock=Clock(seconds=row.clock, text=str(row.moment)),
        live_session=row.live_session.uid if row.live_session else None,
        allows_real_dice=row.allows_real_dice,
        members=[_seat(each) for each in row.member_set.current()],
    )


def _summary(request: Request, member: Member) -> CampaignSummary:
    row = member.campaign
    return CampaignSummary(
        id=row.slug,
        name=row.name,
        description=row.blurb,
        game=row.game_slug,
        setting=row.setting or None,
        archived=row.archived_at is not None,
        created_at=row.created_at,
        you=_seat(member),
        url=public_url(request, row.get_absolute_url()),
    )


def _seat(member: Member) -> Seat:
    return Seat(id=member.uid, name=member.name, role=Role(member.role))
