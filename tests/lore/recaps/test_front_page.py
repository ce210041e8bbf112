from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.sessions import actions as sessions
from characters.core.models import Status
from characters.roster.actions.joining import set_status
from lore.front_page.visits import PAUSE
from lore.recaps import actions
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from tests.support.cast import client_of, fresh, make_character, queries_for
from tests.support.table import Seated, words


@pytest.fixture
def wait(monkeypatch):
    """Moves on the clock of visits, and leaves the rows with their real times."""

    def later(span):
        then = timezone.now() + span
        monkeypatch.setattr("lore.front_page.visits.timezone", type("Clock", (), {"now": lambda: then}))

    return later


def write(gm, title, audience="everyone", **content):
    return wiki.create(gm, Content(title, **content), wiki.Sharing(audience))


def visit(member):
    seated = Seated(member)
    seated.get("campaign")
    return words(seated.get("news"))


def test_the_front_page_shows_the_last_recap_and_the_open_quests(gm, player):
    for text, publish in (("Oldest", True), ("We won.", True), ("Unfinished", False)):
        sessions.start(gm)
        actions.save(gm, sessions.end(gm).uid, text, publish=publish)
    write(gm, "Find the shift", kind="quest")
    write(gm, "Settled", kind="quest", done=True)
    write(gm, "MARKER", "gm", kind="quest")
    make_character(player)
    page = words(Seated(player).get("campaign"))
    assert all(text in page for text in ("Next session", "We won.", "Okafor", "Find the shift"))
    assert not any(text in page for text in ("Oldest", "Unfinished", "Settled", "MARKER"))


def test_a_player_who_missed_a_week_is_told_what_is_new(gm, player, other_player):
    visit(player)
    sessions.start(gm, title="The Nest")
    set_status(gm, make_character(other_player).uid, Status.DEAD)
    Seated(gm).say("/w Pavel Your donor called")
    session = sessions.end(gm)
    write(gm, "Holt")
    news = visit(player)
    assert all(text in news for text in ("You missed Session 1", "Okafor is dead.", "Your donor called", "Holt"))
    actions.save(gm, session.uid, "We lost.", publish=True)
    assert "Recap of Session 1 · The Nest" in visit(player)
    assert "You missed" not in visit(player)


def test_news_outlasts_a_reload_but_not_the_visit(gm, player, wait):
    write(gm, "Holt")
    assert "Holt" in visit(player)
    assert "Holt" in visit(player)
    write(gm, "Brandvold")
    wait(PAUSE + timedelta(minutes=1))
    for news in (visit(player), visit(player)):
        assert "Brandvold" in news
        assert "Holt" not in news


def test_nothing_secret_is_news(gm, player, other_player):
    page = write(gm, "Holt", text="A foreman.")
    session = sessions.start(gm)
    Seated(player).post("news_read")
    wiki.edit(gm, page.uid, Content("Holt", "A foreman. %%And a donor.%%"))
    write(gm, "Lair", "gm")
    write(other_player, "Diary", "private")
    actions.save(gm, session.uid, "A draft")
    Seated(gm).say("/w Odile psst")
    assert visit(player) == "Since your last visit Nothing new. You are up to date."


def test_viewing_as_a_player_does_not_count_as_their_visit(gm, player):
    write(gm, "Holt")
    watching = client_of(gm)
    assert watching.get(f"/as/{player.uid}/c/{gm.campaign.slug}/").status_code == 200
    assert "Holt" in watching.get(f"/as/{player.uid}/c/{gm.campaign.slug}/news/").text
    assert fresh(player).visited_at is fresh(gm).visited_at is None


@pytest.mark.parametrize("name", ["campaign", "news"])
def test_queries_stay_flat_as_the_story_grows(gm, player, name):
    def grown():
        sessions.start(gm)
        set_status(gm, make_character(player).uid, Status.DEAD)
        make_character(player)
        write(gm, "Holt", kind="quest")
        actions.save(gm, sessions.end(gm).uid, "See [[Holt]].", publish=True)
        return queries_for(player, reverse(name, args=[gm.campaign.slug]))

    assert grown() == grown() <= 15
