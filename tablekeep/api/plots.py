from datetime import datetime
from typing import Literal

from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.core.members import Member
from lore.clues import actions as clue_actions
from lore.clues import queries as clue_queries
from lore.clues.visibility import ClueView, views_for
from lore.objectives import actions as objective_actions
from lore.objectives import models as objectives
from lore.objectives.queries import find_editable
from lore.progress_clocks import actions as clock_actions
from lore.progress_clocks import models as clocks
from lore.progress_clocks import visibility as clock_views
from lore.wiki.actions import editing
from lore.wiki.passages import EVERYONE
from lore.wiki.plain_links import words_of
from rules.refusal import Refusal
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.keys import Key, once
from tablekeep.api.shapes import Listing, Paging, Person, Sent, stretch

router = Router(tags=["Clues, objectives and progress clocks"])

Outcome = Literal["open", "done", "failed"]


class Discovery(BaseModel):
    member: Person | None = Field(description="Who learned it. It is null for everyone.")
    passed_on_by: str = Field(description="The name of the player who told everyone, if one did.")
    session: str | None = Field(description="The `id` of the session, if one was running.")
    at: datetime
    game_date: str


class Clue(BaseModel):
    id: str
    text: str = Field(description="With only the words of its links.")
    ticked_off: bool | None = Field(description="It is null unless you are a GM.")
    discoveries: list[Discovery] = Field(description="A GM gets all, and anyone else their own and everyone's.")


class ClueList(Listing):
    items: list[Clue]


class Revealing(Sent):
    to: Literal["everyone"] | list[str] = Field(description="Or the ids of members.", examples=["everyone"])


class Objective(BaseModel):
    id: str
    text: str = Field(description="With only the words of its links.")
    outcome: Outcome
    secret: bool


class ObjectiveList(Listing):
    items: list[Objective]


class Settling(Sent):
    outcome: Outcome = Field(examples=["done"])


class ProgressClock(BaseModel):
    id: str
    name: str
    segments: int
    filled: int
    shown: bool = Field(description="On the table. Only GMs get the others.")
    put_away: bool
    pace: str = Field(description="Such as `every 2 days`, if it runs with game time and you are a GM.")
    page: str | None = Field(description="The `id` of the page that it is on, if you may read that.")


class ProgressClockList(Listing):
    items: list[ProgressClock]


class Moving(Sent):
    by: int = Field(
        ge=-clocks.MOST_SEGMENTS, le=clocks.MOST_SEGMENTS, description="Segments to fill, or to empty.", examples=[1]
    )


@router.get("/campaigns/{campaign}/clues", response={200: ClueList, **failing()})
def list_clues(request: Request, campaign: CampaignId, paging: Query[Paging]) -> ClueList:
    """The clues that you know, as you learned them. A GM gets all, as they were written. The latest come first."""
    member = seat(request, campaign)
    found, cursor = stretch(clue_queries.in_order_for(member), "-place", paging)
    return ClueList(items=[_clue(member, each) for each in views_for(member, found)], next_cursor=cursor)


@router.post("/campaigns/{campaign}/clues/{clue}/reveal", response={200: Clue, **failing(400, 403)})
def reveal_clue(request: Request, campaign: CampaignId, clue: str, sent: Revealing, key: Key = "") -> Clue:
    """For GMs. It is logged for those who are told, and ticked off."""
    member = seat(request, campaign)
    if sent.to != "everyone" and not set(sent.to) <= {each.uid for each in clue_queries.players_of(member)}:
        raise Refusal("Name only players and spectators of this campaign.", field="to")
    readers = [EVERYONE] if sent.to == "everyone" else sent.to
    once(request, member, key, lambda stored: clue_actions.reveal(member, clue, readers, stored))
    return _clue(member, views_for(member, [clue_queries.find(member, clue)])[0])


def _clue(member: Member, clue: ClueView) -> Clue:
    discoveries = [
        Discovery(
            member=Person.of(each.member) if each.member else None,
            passed_on_by=each.passed_on_by,
            session=each.session.uid if each.session else None,
            at=each.at,
            game_date=each.game_date,
        )
        for each in clue.discoveries
    ]
    return Clue(id=clue.uid, text=clue.words, ticked_off=clue.ticked if member.is_gm else None, discoveries=discoveries)


@router.get("/campaigns/{campaign}/pages/{page}/objectives", response={200: ObjectiveList, **failing()})
def list_objectives(request: Request, campaign: CampaignId, page: str) -> ObjectiveList:
    """A quest's objectives, in order. Only GMs get the secret ones."""
    member = seat(request, campaign)
    rows = objectives.Objective.objects.visible_to(member).filter(page=editing.find(member, page))
    return ObjectiveList(items=[_objective(each) for each in rows.order_by("position", "pk")], next_cursor=None)


@router.patch("/campaigns/{campaign}/objectives/{objective}", response={200: Objective, **failing(400, 403)})
def settle_objective(
    request: Request, campaign: CampaignId, objective: str, sent: Settling, key: Key = ""
) -> Objective:
    """Marks it as done or failed, or opens it again, if you may edit its quest."""
    member, outcome = seat(request, campaign), objectives.Outcome(sent.outcome)
    once(request, member, key, lambda stored: objective_actions.settle(member, objective, outcome, stored))
    return _objective(find_editable(member, objective))


def _objective(row: objectives.Objective) -> Objective:
    return Objective.model_validate(
        {"id": row.uid, "text": words_of(row.text), "outcome": row.outcome, "secret": row.secret}
    )


@router.get("/campaigns/{campaign}/progress-clocks", response={200: ProgressClockList, **failing()})
def list_progress_clocks(request: Request, campaign: CampaignId, paging: Query[Paging]) -> ProgressClockList:
    """The progress clocks that you may see, the latest first."""
    member = seat(request, campaign)
    return ProgressClockList.of(clock_views.with_their_pages(member), "-pk", paging, lambda row: _clock(member, row))


@router.post(
    "/campaigns/{campaign}/progress-clocks/{progress_clock}/move", response={200: ProgressClock, **failing(400, 403)}
)
def move_progress_clock(
    request: Request, campaign: CampaignId, progress_clock: str, sent: Moving, key: Key = ""
) -> ProgressClock:
    """For GMs. It stops at empty and at full."""
    member = seat(request, campaign)
    once(request, member, key, lambda stored: clock_actions.move(member, progress_clock, sent.by, stored))
    return _clock(member, get_object_or_404(clock_views.with_their_pages(member), uid=progress_clock))


def _clock(member: Member, row: clocks.ProgressClock) -> ProgressClock:
    [view] = clock_views.views_for(member, [row])
    facts = {name: getattr(view, name) for name in ("name", "segments", "filled", "shown", "put_away", "pace")}
    return ProgressClock(id=view.uid, page=view.page or None, **facts)
