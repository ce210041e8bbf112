"""A poll for the next evening, as one member sees it. Like the rest of the schedule it holds no secrets."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import FilteredRelation, Q, QuerySet
from django.utils import timezone

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.schedule.models import Poll, Proposal, Reply
from campaigns.schedule.queries import MemberReply, tally_of
from campaigns.schedule.zones import LocalTime

WORTH: dict[str, int] = {Reply.YES: 2, Reply.MAYBE: 1}


@dataclass(frozen=True)
class ProposalView:
    proposal: Proposal
    start: LocalTime
    voices: list[MemberReply]
    mine: MemberReply | None
    lacks_a_gm: bool  # Every GM has said no.

    @property
    def end(self) -> LocalTime:
        return LocalTime(self.start.moment + timedelta(minutes=self.proposal.poll.minutes), self.start.zone)

    @property
    def tally(self) -> list[tuple[str, str, list[MemberReply]]]:
        return tally_of(self.voices)

    @property
    def merit(self) -> tuple[int, int]:
        """A maybe is worth half a yes. Of two that are worth the same, the surer is better."""
        replies = [each.reply for each in self.voices]
        return sum(WORTH.get(each, 0) for each in replies), replies.count(Reply.YES)


@dataclass(frozen=True)
class PollView:
    poll: Poll
    dates: list[ProposalView]  # those still to come, the soonest first

    @property
    def best(self) -> ProposalView | None:
        """The soonest of the best."""
        possible = (each for each in self.dates if each.merit[0] and not each.lacks_a_gm)
        return max(possible, key=lambda each: each.merit, default=None)

    @property
    def awaited(self) -> list[str]:
        """The names of those who have yet to answer for some date."""
        return list({it.member: it.name for date in self.dates for it in date.voices if not it.reply}.values())


def open_polls(campaign: Campaign) -> QuerySet[Poll]:
    """There is at most one."""
    return Poll.objects.filter(campaign=campaign, evening=None)


def coming_starts(poll: Poll) -> list[datetime]:
    return list(poll.proposals.filter(starts_at__gt=timezone.now()).values_list("starts_at", flat=True))


def poll_for(member: Member, zone: str) -> PollView | None:
    """The open one. Without one it takes a single query."""
    proposed = Proposal.objects.filter(campaign=member.campaign_id, poll__evening=None).select_related("poll")
    if not (proposals := list(proposed)):
        return None
    seats = Member.objects.current().filter(campaign=member.campaign_id).exclude(role=Role.SPECTATOR)
    voted = FilteredRelation("votes", condition=Q(votes__proposal__in=[each.pk for each in proposals]))
    rows = list(seats.annotate(said=voted).values_list("pk", "name", "role", "said__proposal", "said__reply"))
    dates = []
    for proposal in (each for each in proposals if each.starts_at > timezone.now()):
        voices = {pk: MemberReply(pk, name) for pk, name, *_ in rows}
        voices |= {pk: MemberReply(pk, name, reply) for pk, name, _, date, reply in rows if date == proposal.pk}
        lacks_a_gm = all(voices[pk].reply == Reply.NO for pk, _, role, *_ in rows if role == Role.GM)
        start = LocalTime(proposal.starts_at, zone)
        dates.append(ProposalView(proposal, start, list(voices.values()), voices.get(member.pk), lacks_a_gm))
    return PollView(proposals[0].poll, dates)
