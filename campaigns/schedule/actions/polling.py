"""Finding an evening: a GM proposes dates, the group answers, and one of them is scheduled."""

from collections.abc import Collection
from datetime import datetime

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.access.guards import require_player
from campaigns.core.members import Member
from campaigns.log.events import Notice
from campaigns.log.journal import Journal, writing, writing_as_gm
from campaigns.log.topics import Topic
from campaigns.schedule.actions.planning import book, mark_cancelled
from campaigns.schedule.models import Answer, Evening, Poll, Proposal, Reply, Vote
from campaigns.schedule.plans import DATE_FIELDS, EveningPlan, poll_details
from campaigns.schedule.polls import coming_starts, open_polls
from campaigns.schedule.zones import LocalTime
from foundation.web.revisions import Fields, Revision
from rules.refusal import Refusal


def propose(gm: Member, typed: Fields, key: str = "") -> Poll:
    with writing_as_gm(gm, key) as journal:
        _require_none_open(journal)
        return _follow(journal, Poll(campaign=journal.campaign), typed, ())


def change(gm: Member, uid: str, revision: Revision, key: str = "") -> None:
    """A date that stays keeps its answers."""
    with writing_as_gm(gm, key) as journal:
        poll = _find_open(journal, uid)
        starts = coming_starts(poll)
        _follow(journal, poll, revision.onto(poll_details(poll, starts)), starts)


def withdraw(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        _find_open(journal, uid).delete()
        journal.refresh(Topic.SCHEDULE)


def vote(member: Member, uid: str, reply: Reply) -> None:
    require_player(member)
    with writing(member) as journal:
        given = {"campaign": journal.campaign, "reply": reply}
        Vote.objects.update_or_create(proposal=_find_proposal(journal, uid), member=member, defaults=given)
        journal.refresh(Topic.SCHEDULE)


def choose(gm: Member, uid: str, key: str = "") -> Evening:
    """The answers for that date become the evening's."""
    with writing_as_gm(gm, key) as journal:
        proposal = _find_proposal(journal, uid)
        poll, start = proposal.poll, LocalTime(proposal.starts_at, proposal.poll.zone).local
        plan = EveningPlan(
            day=start.date(),
            time=start.time(),
            zone=poll.zone,
            minutes=poll.minutes,
            place=poll.place,
            title=poll.title,
        )
        poll.evening = evening = book(journal, plan)
        poll.save()
        Answer.objects.bulk_create(
            Answer(
                campaign=journal.campaign, evening=evening, member_id=member, reply=reply, given_for=evening.starts_at
            )
            for member, reply in proposal.votes.values_list("member", "reply")
        )
        return evening


def reopen(gm: Member, uid: str, key: str = "") -> None:
    """Takes back the choice of a date, by cancelling its evening."""
    with writing_as_gm(gm, key) as journal:
        poll = get_object_or_404(Poll, campaign=journal.campaign, uid=uid)
        _require_none_open(journal)
        assert poll.evening
        mark_cancelled(journal, poll.evening.uid, cancelled=True)
        poll.evening = None
        poll.save()
        journal.refresh(Topic.SCHEDULE)


def _require_none_open(journal: Journal) -> None:
    if open_polls(journal.campaign).exists():
        raise Refusal("Some dates have been proposed already. Change those, or withdraw them first.")


def _find_open(journal: Journal, uid: str) -> Poll:
    if (poll := get_object_or_404(Poll, campaign=journal.campaign, uid=uid)).evening_id:
        raise Refusal("One of those dates has just been scheduled.")
    return poll


def _find_proposal(journal: Journal, uid: str) -> Proposal:
    proposal = get_object_or_404(Proposal.objects.select_related("poll"), campaign=journal.campaign, uid=uid)
    if proposal.poll.evening_id:
        raise Refusal("One of those dates has just been scheduled.")
    if proposal.starts_at <= timezone.now():
        raise Refusal("That time has already passed.")
    return proposal


def _follow(journal: Journal, poll: Poll, typed: Fields, before: Collection[datetime]) -> Poll:
    starts = _starts_in(typed)
    if len(starts) < (1 if poll.pk else 2):
        raise Refusal("Propose at least two dates. For one alone, use Schedule.", field=DATE_FIELDS[len(starts)][0])
    poll.zone, poll.minutes, poll.place, poll.title = (typed[name] for name in ("zone", "minutes", "place", "title"))
    poll.save()
    poll.proposals.exclude(starts_at__in=starts).delete()
    if new := sorted(starts - {*before}):
        Proposal.objects.bulk_create(Proposal(campaign=journal.campaign, poll=poll, starts_at=each) for each in new)
        assert journal.author
        dates = "a date" if len(new) == 1 else f"{len(new)} dates"
        journal.record(Notice(text=f"{journal.author.name} proposes {dates}. Answer under Sessions.", icon="calendar"))
    journal.refresh(Topic.SCHEDULE)
    return poll


def _starts_in(typed: Fields) -> set[datetime]:
    starts = set()
    for day, clock in (each for each in DATE_FIELDS if typed.get(each[0])):
        if not typed.get(clock):
            raise Refusal("Say when it starts.", field=clock)
        plan = EveningPlan(day=typed[day], time=typed[clock], zone=typed["zone"])
        try:
            plan.check()
        except Refusal as refusal:
            raise Refusal(refusal.message, field=day if refusal.field == "day" else clock) from refusal
        starts.add(plan.starts_at)
    return starts
