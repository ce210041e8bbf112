"""Time zones: which one a reader uses, and how a time is written in it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

from campaigns.core.users import User

COOKIE = "zone"  # set by static/js/times.js
REGIONS = ("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


@cache
def zone_names() -> list[str]:
    return ["UTC", *sorted(name for name in available_timezones() if name.partition("/")[0] in REGIONS)]


def zone_choices() -> list[tuple[str, str]]:
    """With the city first, so that typing its name finds it."""
    parts = {name: name.replace("_", " ").split("/") for name in zone_names()}
    return sorted(((name, ", ".join(reversed(each))) for name, each in parts.items()), key=lambda choice: choice[1])


def browser_zone(request: HttpRequest) -> str:
    name = request.COOKIES.get(COOKIE, "")
    return name if name in zone_names() else ""


def reader_zone(request: HttpRequest) -> str:
    """The account's, or else the browser's. A GM who views as a player gets the player's."""
    member = getattr(request, "member", None)
    user = member.user if member and member.user_id != request.user.pk else request.user
    return (isinstance(user, User) and user.time_zone) or browser_zone(request) or "UTC"


def moment_of(day: date, clock: time, zone: str) -> datetime:
    """As calendars have it (RFC 5545): a skipped time falls as much later as the clocks jump, and a repeated one
    is the first of the two."""
    return datetime.combine(day, clock, ZoneInfo(zone)).astimezone(UTC)


def zone_label(zone: str) -> str:
    return zone if zone == "UTC" else f"{zone.rpartition('/')[2].replace('_', ' ')} time"


@dataclass(frozen=True)
class LocalTime:
    """Templates get its parts as text, since their own filters would turn a datetime back into UTC."""

    moment: datetime
    zone: str

    @property
    def local(self) -> datetime:
        return self.moment.astimezone(ZoneInfo(self.zone))

    @property
    def month(self) -> str:
        return f"{self.local:%b}"

    @property
    def day(self) -> str:
        return f"{self.local:%A} {self.local.day} {self.local:%B %Y}"

    @property
    def clock(self) -> str:
        return f"{self.local:%H:%M}"

    @property
    def named_zone(self) -> str:
        """The abbreviation tells the two halves of a repeated hour apart. Many zones have only an offset."""
        short = f"{self.local:%Z}"
        return short if self.zone == "UTC" else f"{zone_label(self.zone)} ({'' if short.isalpha() else 'UTC'}{short})"

    def __str__(self) -> str:
        return f"{self.day}, {self.clock} {self.named_zone}"
