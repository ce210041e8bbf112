from django.utils import timezone

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.topics import Topic
from campaigns.schedule.actions.planning import play_as
from campaigns.sessions.hooks import PREVIOUSLY_ASKED, SESSION_LIVE, SESSION_STARTED
from campaigns.sessions.queries import attendance, details_of, find_session, latest_session, next_number, sessions_of
from campaigns.stream.presence import is_online
from foundation.web.revisions import Revision
from rules.refusal import Refusal


def start(
    gm: Member,
    number: int | None = None,
    title: str = "",
    key: str = "",
    evening: str = "",
    *,
    previously: bool = False,
) -> GameSession:
    """`evening` is the uid of the scheduled evening that this session plays."""
    with writing_as_gm(gm, key) as journal:
        _require_none_live(journal)
        number = next_number(journal.campaign) if number is None else number
        _require_unused(journal, number)
        if previously and (last := latest_session(journal.campaign)):
            PREVIOUSLY_ASKED.run(journal, last)
        session = GameSession.objects.create(
            campaign=journal.campaign, number=number, title=title, started_at=timezone.now()
        )
        play_as(journal, evening, session)
        SESSION_STARTED.run(journal, session)
        _go_live(journal, session, gm)
        journal.record(Notice(text=f"{session.heading} begins.", icon="play"))
        return session


def end(gm: Member, uid: str = "", key: str = "") -> GameSession:
    """Given a uid, ends only that session: a page that is out of date must not end the next one."""
    with writing_as_gm(gm, key) as journal:
        live = journal.campaign.live_session
        if live is None or uid not in ("", live.uid):
            raise Refusal("That session has already ended.")
        close_live_session(journal)
        return live


def resume(gm: Member, uid: str, key: str = "") -> None:
    """For a session that was ended too soon."""
    with writing_as_gm(gm, key) as journal:
        session = find_session(journal.campaign, uid)
        _require_none_live(journal)
        if session != latest_session(journal.campaign):
            raise Refusal("Only the latest session can be resumed.")
        session.ended_at = None
        session.save(update_fields=["ended_at"])
        _go_live(journal, session, gm)
        journal.record(Notice(text=f"{session.heading} resumes.", icon="play"))


def correct(gm: Member, uid: str, revision: Revision, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        session = find_session(journal.campaign, uid)
        details = revision.onto(details_of(session))
        if details["number"] != session.number:
            _require_unused(journal, details["number"])
        session.number, session.title = details["number"], details["title"]
        session.save(update_fields=["number", "title"])
        session.attendees.set(Member.objects.filter(campaign=journal.campaign, uid__in=details["attendees"]))
        journal.refresh(Topic.SESSION)


def close_live_session(journal: Journal) -> None:
    session = journal.campaign.live_session
    assert session is not None
    journal.record(Notice(text=f"{session.heading} ends.", icon="flag"))
    session.attendees.add(*attendance(session))
    session.ended_at, session.clock = timezone.now(), journal.campaign.clock
    session.clock_skipped = journal.campaign.clock_skipped
    session.save(update_fields=["ended_at", "clock", "clock_skipped"])
    _set_live(journal, None)


def _go_live(journal: Journal, session: GameSession, gm: Member) -> None:
    session.attendees.add(gm, *Member.objects.current().filter(is_online(), campaign=journal.campaign))
    _set_live(journal, session)
    SESSION_LIVE.run(journal)


def _set_live(journal: Journal, session: GameSession | None) -> None:
    journal.campaign.live_session = session
    journal.campaign.save(update_fields=["live_session"])
    journal.refresh(Topic.SESSION)


def _require_none_live(journal: Journal) -> None:
    if live := journal.campaign.live_session:
        raise Refusal(f"Session {live.number} is live. End it first.")


def _require_unused(journal: Journal, number: int) -> None:
    if sessions_of(journal.campaign).filter(number=number).exists():
        free = next_number(journal.campaign)
        raise Refusal(f"There is already a session {number}. The next free number is {free}.", field="number")
