from datetime import datetime

from django.http import Http404
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.schedule.models import Reply
from campaigns.schedule.polls import poll_for
from campaigns.schedule.queries import EveningView, MemberReply, evenings_of, shown_to
from campaigns.sessions.queries import attendance, find_session, sessions_of
from foundation.web.links import public_url
from lore.recaps.queries import notes_on, recap_of
from lore.wiki.reading import text_for
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.shapes import GameDate, Listing, Paging, Person, stretch

router = Router(tags=["Sessions"])


class SessionSummary(BaseModel):
    id: str
    number: int
    title: str
    started_at: datetime
    ended_at: datetime | None = Field(description="Null while it is being played.")
    ended_on: GameDate | None = Field(description="In the game. Null too if the clock has never been used.")
    url: str = Field(description="Its page, for a browser.")


class SessionList(Listing):
    items: list[SessionSummary]


class Recap(BaseModel):
    markdown: str = Field(description="Only GMs get its secret passages, which stand between `%%` marks.")
    published_at: datetime | None = Field(description="Null for a draft, which only GMs get.")


class Note(BaseModel):
    id: str
    author: Person
    text: str = Field(description="Only GMs get its secret passages, which stand between `%%` marks.")
    private: bool = Field(description="Only its author gets it.")
    created_at: datetime


class Session(SessionSummary):
    attendees: list[Person]
    recap: Recap | None
    notes: list[Note]


class Answer(BaseModel):
    member: Person
    reply: Reply | None = Field(description="Null if they have not answered for this time.")


class PlannedSession(BaseModel):
    id: str
    title: str
    starts_at: datetime
    ends_at: datetime
    time_zone: str = Field(description="The zone in which it was planned, such as `Europe/London`.")
    place: str
    cancelled: bool
    answers: list[Answer]


class ProposedDate(BaseModel):
    id: str
    starts_at: datetime
    ends_at: datetime
    best: bool
    answers: list[Answer]


class Poll(BaseModel):
    id: str
    title: str
    place: str
    dates: list[ProposedDate] = Field(description="Those still to come, soonest first.")


class PlannedSessionList(Listing):
    items: list[PlannedSession]


@router.get("/campaigns/{campaign}/sessions", response={200: SessionList, **failing()})
def list_sessions(request: Request, campaign: CampaignId, paging: Query[Paging]) -> SessionList:
    """The sessions that have been played, newest first."""
    sessions = sessions_of(seat(request, campaign).campaign)
    return SessionList.of(sessions, "-started_at", paging, lambda row: summary_of(request, row))


@router.get("/campaigns/{campaign}/sessions/{session}", response={200: Session, **failing()})
def get_session(request: Request, campaign: CampaignId, session: str) -> Session:
    """A session, with who came, its recap and its notes."""
    member = seat(request, campaign)
    row = find_session(member.campaign, session)
    return Session(
        **dict(summary_of(request, row)),
        attendees=[Person.of(each) for each in attendance(row)],
        recap=_recap(member, row),
        notes=[
            Note(
                id=it.uid,
                author=Person.of(it.author),
                text=it.text_for(member),
                private=it.private,
                created_at=it.created_at,
            )
            for it in notes_on(member, row)
        ],
    )


@router.get("/campaigns/{campaign}/schedule", response={200: PlannedSessionList, **failing()})
def list_planned_sessions(request: Request, campaign: CampaignId, paging: Query[Paging]) -> PlannedSessionList:
    """The sessions to come, soonest first, with everyone's answers."""
    member = seat(request, campaign)
    every = evenings_of(member.campaign)
    evenings, cursor = stretch(every.coming(), "starts_at", paging, among=every)
    people = _people(member)
    items = [_planned(shown, people) for shown in shown_to(member, "UTC", evenings)]
    return PlannedSessionList(items=items, next_cursor=cursor)


@router.get("/campaigns/{campaign}/poll", response={200: Poll, **failing()})
def get_poll(request: Request, campaign: CampaignId) -> Poll:
    """The dates that a GM has proposed, with everyone's answers. It is a 404 while there are none."""
    member = seat(request, campaign)
    if not (shown := poll_for(member, "UTC")):
        raise Http404
    people, best = _people(member), shown.best
    dates = [
        ProposedDate(
            id=each.proposal.uid,
            starts_at=each.start.moment,
            ends_at=each.end.moment,
            best=each is best,
            answers=_answers(each.voices, people),
        )
        for each in shown.dates
    ]
    return Poll(id=shown.poll.uid, title=shown.poll.title, place=shown.poll.place, dates=dates)


def _people(member: Member) -> dict[int, Person]:
    return {each.pk: Person.of(each) for each in member.campaign.member_set.all()}


def _answers(voices: list[MemberReply], people: dict[int, Person]) -> list[Answer]:
    return [Answer(member=people[it.member], reply=Reply(it.reply) if it.reply else None) for it in voices]


def summary_of(request: Request, row: GameSession) -> SessionSummary:
    return SessionSummary(
        id=row.uid,
        number=row.number,
        title=row.title,
        started_at=row.started_at,
        ended_at=row.ended_at,
        ended_on=GameDate.of(row.ended_on) if row.ended_on else None,
        url=public_url(request, row.get_absolute_url()),
    )


def _recap(member: Member, session: GameSession) -> Recap | None:
    if not (recap := recap_of(member, session)):
        return None
    return Recap(markdown=text_for(member, recap.parted), published_at=recap.published_at)


def _planned(shown: EveningView, people: dict[int, Person]) -> PlannedSession:
    evening = shown.evening
    return PlannedSession(
        id=evening.uid,
        title=evening.title,
        starts_at=evening.starts_at,
        ends_at=evening.ends_at,
        time_zone=evening.zone,
        place=evening.place,
        cancelled=evening.cancelled,
        answers=_answers(shown.voices, people),
    )
