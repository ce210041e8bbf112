"""The story so far: each session, with the opening of its recap and the landmarks in its log."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.core.paginator import Page, Paginator
from django.utils.text import Truncator

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.entries import public_events
from campaigns.log.events import Highlight
from campaigns.sessions.queries import sessions_of
from lore.recaps.drafting import WHO_CAME
from lore.recaps.material import landmarks, told_in
from lore.recaps.models import Recap
from lore.wiki import markdown
from rules.clock import Moment

SESSIONS_A_PAGE = 20
OPENING_WORDS = 70
MOST_LANDMARKS = 8


@dataclass(frozen=True)
class Chapter:
    session: GameSession
    ended_on: Moment | None
    opening: str | None  # None without a published recap
    landmarks: Sequence[Highlight]


@dataclass(frozen=True)
class Timeline:
    page: Page[GameSession]
    chapters: list[Chapter]


def timeline_for(member: Member, number: str | None) -> Timeline:
    """The same for every member."""
    campaign = member.campaign
    page = Paginator(sessions_of(campaign).order_by("started_at"), SESSIONS_A_PAGE).get_page(number)
    sessions = list(page)
    recaps = {recap.session_id: recap for recap in Recap.objects.published().filter(session__in=sessions)}
    marks: dict[int | None, list[Highlight]] = {}
    # Ordered by sequence alone, SQLite would read the whole log instead of these sessions' part of it.
    events = landmarks(public_events(campaign.pk)).filter(session__in=sessions).order_by("session_id", "sequence")
    for told in told_in(events):
        marks.setdefault(told.event.session_id if told.event else None, []).append(told.highlight)
    chapters = [_chapter(campaign, each, recaps.get(each.pk), marks.get(each.pk, [])) for each in sessions]
    return Timeline(page, chapters)


def _chapter(campaign: Campaign, session: GameSession, recap: Recap | None, marks: Sequence[Highlight]) -> Chapter:
    opening = opening_of(recap) if recap else None
    # An unedited recap may already open with these lines.
    untold = [each for each in marks if each.text not in (opening or "")]
    return Chapter(session, _game_date(campaign, session), opening, untold[-MOST_LANDMARKS:])


def _game_date(campaign: Campaign, session: GameSession) -> Moment | None:
    """None for a group that has never touched the clock."""
    if session.is_live or session.clock is None or not (session.clock or campaign.clock_start):
        return None
    return campaign.moment_at(session.clock)


def opening_of(recap: Recap) -> str:
    """The first section that tells anything, in plain text."""
    tokens, lines = markdown.parse(recap.public_text), list[str]()
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            if lines and before.tag in ("h1", "h2"):
                break
        elif token.type == "inline" and not token.content.startswith(WHO_CAME):
            lines.append(markdown.words_of(token))
    return Truncator(" ".join(lines)).words(OPENING_WORDS)
