"""Ten dated events for each session, a tenth of them on the hub, and a death for every fourth. Ten events repeat."""

from django.urls import reverse

from benchmarks.sagas import Saga
from campaigns.core.cache import locked
from campaigns.models import GameSession
from characters.core.models import Status
from lore.models import Death, Occasion
from rules.calendars.repeats import Unit
from rules.clock import DAY
from tests.support.cast import make_character

DAYS_A_SESSION = 10


def fill(saga: Saga) -> dict[str, str]:
    campaign = saga.campaign
    sessions = list(campaign.gamesession_set.order_by("started_at"))
    days = len(sessions) * DAYS_A_SESSION
    for number, session in enumerate(sessions, 1):
        session.clock = number * DAYS_A_SESSION * DAY
    GameSession.objects.bulk_update(sessions, ["clock"])
    with locked(campaign.pk) as current:
        current.clock, current.clock_dated = days * DAY, True
        current.save(update_fields=["clock", "clock_dated"])
    Occasion.objects.bulk_create(
        Occasion(
            campaign=campaign,
            title=f"Event {day}",
            day=day + 30,
            unit=Unit.WEEK if day < 10 else "",
            secret=day % 4 == 3,
            page=None if day % 10 else saga.hub,
        )
        for day in range(days)
    )
    for session in sessions[::4]:
        fallen = make_character(saga.players[0], f"Recruit {session.number}", status=Status.DEAD)
        Death.objects.create(campaign=campaign, character=fallen, session=session, story_time=session.clock - 1)
    timeline, month = (reverse(name, args=[campaign.slug]) for name in ("timeline", "month"))
    return {
        "The timeline's start": timeline,
        "The timeline today": f"{timeline}?page=today",
        "This month": month,
        "A past month": f"{month}?day=100",
    }
