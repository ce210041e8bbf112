"""A day before each evening: mail to its players, and a hook for whatever else announces it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.core.members import Member, Role
from campaigns.schedule.models import Evening, Reminder, Reply
from campaigns.schedule.queries import shown_to
from foundation.registry import Hook

NOTICE = timedelta(days=1)

# Runs a day before an evening starts, and again if the evening is moved.
EVENING_DUE: Hook[[Evening]] = Hook()


def remind() -> None:
    now = timezone.now()
    soon = Q(starts_at__gt=now, starts_at__lte=now + NOTICE, cancelled=False)
    expected = Q(pk__in=Reminder.objects.filter(sent_for__gt=now).values("evening"))
    unplayed = Evening.objects.filter(session=None, campaign__archived_at=None, campaign__deleted_at=None)
    for pk in list(unplayed.filter(soon | expected).values_list("pk", flat=True)):
        # Each step reads the evening again under a lock, since runs may overlap and a GM may be moving it.
        locked = unplayed.filter(pk=pk).select_for_update(of=["self"])
        _announce(locked)
        for member in _readers(pk) if settings.SENDS_MAIL else ():
            _update(member, locked)


def _due_start(evening: Evening) -> datetime | None:
    is_due = not evening.cancelled and timedelta() < evening.starts_at - timezone.now() <= NOTICE
    return evening.starts_at if is_due else None


@transaction.atomic
def _announce(locked: QuerySet[Evening]) -> None:
    evening = locked.first()
    if evening and (start := _due_start(evening)) and start != evening.announced_for:
        evening.announced_for = start
        evening.save(update_fields=["announced_for"])
        EVENING_DUE.run(evening)


def _readers(evening: int) -> QuerySet[Member]:
    players = Member.objects.current().filter(campaign__evening=evening).exclude(role=Role.SPECTATOR)
    return players.filter(user__is_active=True, user__wants_reminders=True, user__email__gt="").select_related("user")


@transaction.atomic
def _update(member: Member, locked: QuerySet[Evening]) -> None:
    """Reminds them or, if a reminder that they were sent is no longer true, corrects it."""
    if not (evening := locked.first()):
        return
    sent = evening.reminders.filter(member=member)
    told, due = sent.values_list("sent_for", flat=True).first(), _due_start(evening)
    misled = told is not None and told > timezone.now() and told != due
    declined = evening.answers.filter(member=member, reply=Reply.NO, given_for=evening.starts_at).exists()
    if not misled and (due in (None, told) or declined):
        return
    sent.delete()
    if due:
        Reminder.objects.create(campaign=evening.campaign, evening=evening, member=member, sent_for=due)
    _write_to(member, evening, "Cancelled" if evening.cancelled else "Moved" if misled else "Reminder")


def _write_to(member: Member, evening: Evening, news: str) -> None:
    assert member.user
    [shown] = shown_to(member, member.user.time_zone or evening.zone, [evening])
    context = {"member": member, "evening": evening, "shown": shown, "news": news, "site": settings.PUBLIC_URL}
    body = render_to_string("schedule/reminder.txt", context)
    subject = " ".join(f"{news}: {evening.heading}, {shown.start}".split())  # With a line break, it would not be sent.
    send_mail(subject, body.strip(), None, [member.user.email])
