"""Changes to one evening."""

from django.shortcuts import get_object_or_404

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.topics import Topic
from campaigns.schedule.events import Scheduled
from campaigns.schedule.models import Answer, Evening, Reply
from campaigns.schedule.plans import EveningPlan, evening_details
from campaigns.schedule.queries import evenings_of
from foundation.web.revisions import Revision
from rules.refusal import Refusal


def schedule(gm: Member, plan: EveningPlan, key: str = "") -> Evening:
    with writing_as_gm(gm, key) as journal:
        plan.check()
        return book(journal, plan)


def book(journal: Journal, plan: EveningPlan) -> Evening:
    evening = Evening(campaign=journal.campaign)
    _follow(evening, plan)
    _tell(journal, evening, "scheduled {} for")
    return evening


def change(gm: Member, uid: str, revision: Revision, key: str = "") -> Evening:
    with writing_as_gm(gm, key) as journal:
        evening = _find_unplayed(journal, uid)
        plan = EveningPlan.typed(revision.onto(evening_details(evening)))
        was = evening.start.local
        if (plan.day, plan.time, plan.zone) != (was.date(), was.time(), evening.zone):
            plan.check()
        _follow(evening, plan)
        if evening.starts_at.timestamp() != was.timestamp():
            _tell(journal, evening, "moved {} to")
        journal.refresh(Topic.SCHEDULE)
        return evening


def set_cancelled(gm: Member, uid: str, *, cancelled: bool, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        mark_cancelled(journal, uid, cancelled=cancelled)


def mark_cancelled(journal: Journal, uid: str, *, cancelled: bool) -> None:
    evening = _find_unplayed(journal, uid)
    if evening.cancelled != cancelled:
        if evening.dropped:  # Detach it, or the series would drop it again.
            evening.series, evening.slot, evening.dropped = None, None, False
        evening.cancelled = cancelled
        evening.publish()
        _tell(journal, evening, "cancelled {} on" if cancelled else "brought back {} on")


def answer(member: Member, uid: str, reply: Reply, start_seen: str = "") -> None:
    """`start_seen` is what the member's page showed, so that nobody agrees to a time they never saw."""
    require_player(member)
    with writing(member) as journal:
        evening = _find_unplayed(journal, uid)
        if evening.cancelled:
            raise Refusal("That evening has been cancelled.")
        if start_seen not in ("", evening.starts_at.isoformat()):
            raise Refusal("That evening has just been moved. Look at its new time, then answer again.")
        given = {"campaign": journal.campaign, "reply": reply, "given_for": evening.starts_at}
        Answer.objects.update_or_create(evening=evening, member=member, defaults=given)
        journal.refresh(Topic.SCHEDULE)


def play_as(journal: Journal, uid: str, session: GameSession) -> None:
    """Links the session to its scheduled evening, and gives it the evening's title if it has none."""
    if evening := evenings_of(journal.campaign).filter(uid=uid, session=None, cancelled=False).first():
        evening.session = session
        evening.save(update_fields=["session"])
        session.title = session.title or evening.title
        session.save(update_fields=["title"])
        journal.refresh(Topic.SCHEDULE)


def _find_unplayed(journal: Journal, uid: str) -> Evening:
    evening = get_object_or_404(evenings_of(journal.campaign), uid=uid)
    if evening.session_id:
        raise Refusal("That evening’s session has already begun.")
    return evening


def _follow(evening: Evening, plan: EveningPlan) -> None:
    evening.starts_at, evening.zone, evening.minutes = plan.starts_at, plan.zone, plan.minutes
    evening.title, evening.place = plan.title, plan.place
    evening.publish()


def _tell(journal: Journal, evening: Evening, deed: str) -> None:
    assert journal.author
    name = f"“{evening.title}”" if evening.title else "a session"
    journal.record(Scheduled(text=f"{journal.author.name} {deed.format(name)}", at=evening.starts_at))
    journal.refresh(Topic.SCHEDULE)
