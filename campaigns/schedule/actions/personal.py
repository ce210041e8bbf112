"""What each person chooses for themselves, across their campaigns: a zone, reminders and a calendar feed."""

from typing import Any

from django.http import HttpRequest

from campaigns.core.users import User
from campaigns.schedule.zones import browser_zone
from foundation.ids import random_id


def choose(user: User, *, time_zone: str, wants_reminders: bool) -> None:
    user.time_zone, user.wants_reminders = time_zone, wants_reminders
    user.save(update_fields=["time_zone", "wants_reminders"])


def set_feed(user: User, *, on: bool) -> None:
    """Either way, the old address stops working."""
    user.calendar_token = random_id(32) if on else ""
    user.save(update_fields=["calendar_token"])


def adopt_browser_zone(request: HttpRequest, user: User, **_: Any) -> None:
    """Kept on the account, since a reminder has no browser to ask."""
    if not user.time_zone and (zone := browser_zone(request)):
        choose(user, time_zone=zone, wants_reminders=user.wants_reminders)
