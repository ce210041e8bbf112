"""One person's evenings, in every campaign where they have a seat, as iCalendar."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar, Event

from campaigns.core.members import Member
from campaigns.core.users import User
from campaigns.schedule.models import Evening

KEPT_FOR = timedelta(days=366)
REFRESH = timedelta(hours=1)


def calendar_of(user: User, site: str) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Tablekeep//Sessions//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Tablekeep")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    seats = Member.objects.current().filter(user=user, campaign__archived_at=None)
    evenings = Evening.objects.filter(campaign__in=seats.values("campaign"), starts_at__gt=timezone.now() - KEPT_FOR)
    for evening in evenings.select_related("campaign"):
        calendar.add_component(_event(evening, site))
    return bytes(calendar.to_ical())


def _event(evening: Evening, site: str) -> Event:
    """Each evening stands alone, in UTC, so that no calendar has to work out a series or a zone for itself."""
    address = site + reverse("sessions", args=[evening.campaign.slug])
    event = Event()
    event.add("uid", f"{evening.uid}@{evening.campaign.slug}.tablekeep")
    event.add("sequence", evening.revision)
    event.add("dtstamp", evening.revised_at)
    event.add("dtstart", evening.starts_at)
    event.add("dtend", evening.ends_at)
    # Some calendars take no notice of the status.
    event.add("summary", f"Cancelled: {evening.heading}" if evening.cancelled else evening.heading)
    event.add("status", "CANCELLED" if evening.cancelled else "CONFIRMED")
    event.add("url", address)
    event.add("description", f"Say whether you can come: {address}")
    if evening.place:
        event.add("location", evening.place)
    return event
