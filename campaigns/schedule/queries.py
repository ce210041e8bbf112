"""The schedule holds no secrets: every member reads all of it, in their own zone."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db.models import FilteredRelation, Q
from django.utils import timezone

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.schedule.models import Evening, EveningQuerySet, Reply, Series
from campaigns.schedule.zones import LocalTime

ABOUT_NOW = timedelta(hours=12)


def evenings_of(campaign: Campaign) -> EveningQuerySet:
    return Evening.objects.filter(campaign=campaign)


def running_series(campaign: Campaign) -> list[Series]:
    return [series for series in campaign.series_set.order_by("pk") if series.next_day]


def next_evening(campaign: Campaign) -> Evening | None:
    return evenings_of(campaign).standing().first()


def is_about_now(evening: Evening) -> bool:
    return evening.starts_at - timezone.now() < ABOUT_NOW


class MemberReply(NamedTuple):
    member: int
    name: str
    reply: str = ""
    earlier: str = ""  # what they said before it was moved


def tally_of(voices: list[MemberReply]) -> list[tuple[str, str, list[MemberReply]]]:
    """Each reply that anyone has given, with its label and who gave it."""
    labels = [*Reply.choices, ("", "No answer")]
    groups = [(reply, label, [each for each in voices if each.reply == reply]) for reply, label in labels]
    return [group for group in groups if group[2]]


@dataclass(frozen=True)
class EveningView:
    evening: Evening
    start: LocalTime
    voices: list[MemberReply]
    mine: MemberReply | None

    @property
    def end(self) -> LocalTime:
        return LocalTime(self.evening.ends_at, self.start.zone)

    @property
    def nearness(self) -> str:
        days = (self.start.local.date() - LocalTime(timezone.now(), self.start.zone).local.date()).days
        if self.evening.starts_at <= timezone.now():
            return "Now"
        return {0: "Today", 1: "Tomorrow"}.get(days, f"In {days} days" if days < 14 else f"In {days // 7} weeks")

    @property
    def tally(self) -> list[tuple[str, str, list[MemberReply]]]:
        return tally_of(self.voices)


def shown_to(member: Member, zone: str, evenings: Iterable[Evening]) -> list[EveningView]:
    """With everyone's answers, in one query."""
    if not (evenings := list(evenings)):
        return []
    rows = (
        Member.objects.current()
        .filter(campaign=member.campaign_id)
        .exclude(role=Role.SPECTATOR)
        .annotate(said=FilteredRelation("answers", condition=Q(answers__evening__in=[each.pk for each in evenings])))
        .values_list("pk", "name", "said__evening", "said__reply", "said__given_for")
    )
    shown = []
    for evening in evenings:
        voices = {pk: MemberReply(pk, name) for pk, name, *_ in rows}
        for pk, name, _, reply, given_for in (row for row in rows if row[2] == evening.pk):
            moved = given_for != evening.starts_at
            voices[pk] = MemberReply(pk, name, earlier=reply) if moved else MemberReply(pk, name, reply)
        start = LocalTime(evening.starts_at, zone)
        shown.append(EveningView(evening, start, list(voices.values()), voices.get(member.pk)))
    return shown
