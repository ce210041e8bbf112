import pytest
from django.utils import timezone

from tests.campaigns.schedule.planning import utc


@pytest.fixture(autouse=True)
def it_is(monkeypatch):
    """Stops the clock on Monday 1 March 2027, and moves it when called."""

    def move_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: utc(moment))

    move_to("2027-03-01 12:00")
    return move_to
