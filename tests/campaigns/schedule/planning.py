from datetime import datetime, time, timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from campaigns.schedule.actions import personal
from campaigns.schedule.plans import EveningPlan
from foundation.web.revisions import Revision


def in_days(days, **fields):
    return EveningPlan(day=timezone.localdate() + timedelta(days=days), time=time(19), zone="Europe/London", **fields)


def proposing(*days, **fields):
    """A poll's form, with an evening so many days from now in each row."""
    dates = {f"day{number}": in_days(each).day.isoformat() for number, each in enumerate(days, 1)}
    times = {f"time{number}": "19:00" for number in range(1, len(days) + 1)}
    return {"zone": "Europe/London", "minutes": 240, "place": "", "title": ""} | dates | times | fields


def typed(plan):
    """As its form sends it."""
    return plan.model_dump(mode="json", exclude_none=True)


def utc(text):
    return datetime.fromisoformat(f"{text}Z")


def form(**fields):
    return {"day": "2027-03-06", "time": "19:00", "zone": "Europe/London", "minutes": 240} | fields


def plan(**fields):
    return EveningPlan.typed(form(**fields))


def changing(**fields):
    return Revision(seen={}, typed=fields)


def starts(campaign, count=None):
    """In UTC, with a cancelled one in brackets."""
    evenings = campaign.evening_set.all()[:count]
    return [("({:%m-%d %H:%M})" if each.cancelled else "{:%m-%d %H:%M}").format(each.starts_at) for each in evenings]


def settle(member, zone, **fields):
    vars(member.user).update(time_zone=zone, **fields)
    member.user.save()


def feed_of(member):
    if not member.user.calendar_token:
        personal.set_feed(member.user, on=True)
    response = Client().get(reverse("calendar_feed", args=[member.user.calendar_token]))
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).events
