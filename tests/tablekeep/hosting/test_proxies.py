from django.urls import reverse

from campaigns.accounts.actions import appoint
from tests.support.cast import client_of

WARNING = "A proxy is buffering the live stream"
PUBLIC = "https://games.example.org"


def report(person, held_back, origin=PUBLIC):
    return client_of(person).post(reverse("stream_report"), {"held_back": held_back}, headers={"Origin": origin})


def test_a_players_report_reaches_the_administrator_alone_and_is_logged_once(gm, player, caplog):
    appoint(gm.user)
    assert WARNING not in client_of(gm).get(reverse("home")).text
    assert [report(player, "true").status_code for _ in range(2)] == [204, 204]
    for page in ("home", "site"):
        assert f"{WARNING}</strong> at {PUBLIC}" in client_of(gm).get(reverse(page)).text
    assert WARNING not in client_of(player).get(reverse("home")).text
    assert caplog.text.count(WARNING) == 1


def test_only_an_administrators_good_check_at_the_same_address_clears_it(gm, player):
    appoint(gm.user)
    report(player, "true")
    report(player, "false")
    assert WARNING in report(gm, "false", "http://localhost:8000").text
    assert WARNING not in report(gm, "false").text
    assert WARNING not in client_of(gm).get(reverse("home")).text
