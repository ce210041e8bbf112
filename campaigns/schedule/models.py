from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.schedule.patterns import Pattern, Repeat
from campaigns.schedule.zones import LocalTime, moment_of, zone_label


class Booking(CampaignRow):
    """The fields that a series and its evenings share."""

    zone = models.CharField(max_length=60)  # whose clocks it follows
    minutes = models.PositiveSmallIntegerField()
    place = models.CharField(max_length=200, blank=True)

    class Meta(CampaignRow.Meta):
        abstract = True


class Series(Booking):
    first = models.DateField()
    time = models.TimeField()
    repeat = models.CharField(max_length=10, choices=Repeat)
    weeks = models.PositiveSmallIntegerField(default=1)
    until = models.DateField(null=True)

    @property
    def pattern(self) -> Pattern:
        return Pattern(self.first, self.repeat, self.weeks, self.until)

    @property
    def wording(self) -> str:
        return f"{self.pattern} at {self.time:%H:%M} {zone_label(self.zone)}"

    def moment_on(self, day: date) -> datetime:
        return moment_of(day, self.time, self.zone)

    def coming_days(self) -> Iterator[date]:
        now = timezone.now()
        return (day for day in self.pattern.days() if self.moment_on(day) > now)

    @property
    def next_day(self) -> date | None:
        return next(self.coming_days(), None)


class EveningQuerySet(models.QuerySet["Evening"]):
    def coming(self) -> Self:
        """An evening stays until its end, for a group that starts late. Cancelled ones are included."""
        return self.filter(session=None, ends_at__gt=timezone.now())

    def standing(self) -> Self:
        return self.coming().filter(cancelled=False)


class Evening(Booking):
    """A session that is planned. It need not be in the evening."""

    title = models.CharField(max_length=120, blank=True)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()  # follows from `minutes`, and is stored to search by
    cancelled = models.BooleanField(default=False)
    dropped = models.BooleanField(default=False)  # cancelled by a change to its series, not by a GM
    series = models.ForeignKey(Series, null=True, on_delete=models.SET_NULL, related_name="evenings")
    slot = models.DateField(null=True)  # its original day in the series, even if it was moved
    session = models.OneToOneField(GameSession, null=True, on_delete=models.SET_NULL, related_name="evening")
    revision = models.PositiveIntegerField(default=0)  # calendar apps keep the highest revision
    revised_at = models.DateTimeField(default=timezone.now)
    announced_for = models.DateTimeField(null=True)  # the start for which `EVENING_DUE` last ran

    objects = EveningQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        ordering = ["starts_at", "pk"]
        indexes = [models.Index(fields=["starts_at"], name="evening_by_start")]

    @property
    def start(self) -> LocalTime:
        return LocalTime(self.starts_at, self.zone)

    @property
    def heading(self) -> str:
        return f"{self.campaign.name}: {self.title}" if self.title else self.campaign.name

    def publish(self) -> None:
        """Saves it as a new revision."""
        self.ends_at = self.starts_at + timedelta(minutes=self.minutes)
        self.revision += 1 if self.pk else 0
        self.revised_at = timezone.now()
        self.save()


class Reply(models.TextChoices):
    YES = "yes"
    MAYBE = "maybe"
    NO = "no"


class Answer(CampaignRow):
    evening = models.ForeignKey(Evening, on_delete=models.CASCADE, related_name="answers", db_index=False)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="answers")
    reply = models.CharField(max_length=5, choices=Reply)
    given_for = models.DateTimeField()  # the start that was answered for; a move voids the answer

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["evening", "member"], name="one_answer_each"),
        ]


class Reminder(CampaignRow):
    """What a member was last told by mail."""

    evening = models.ForeignKey(Evening, on_delete=models.CASCADE, related_name="reminders", db_index=False)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    sent_for = models.DateTimeField()

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["evening", "member"], name="one_reminder_each"),
        ]


class Poll(Booking):
    """Dates that a GM proposes for one evening. It is open until one of them is scheduled."""

    title = models.CharField(max_length=120, blank=True)
    evening = models.OneToOneField(Evening, null=True, on_delete=models.CASCADE, related_name="poll")

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(evening=None), name="one_open_poll"),
        ]


class Proposal(CampaignRow):
    poll = models.ForeignKey(Poll, on_delete=models.CASCADE, related_name="proposals")
    starts_at = models.DateTimeField()

    class Meta(CampaignRow.Meta):
        ordering = ["starts_at"]


class Vote(CampaignRow):
    proposal = models.ForeignKey(Proposal, on_delete=models.CASCADE, related_name="votes", db_index=False)
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="votes")
    reply = models.CharField(max_length=5, choices=Reply)

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["proposal", "member"], name="one_vote_each"),
        ]
