import re

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse

from campaigns.access.view_as import watched_seat
from campaigns.core.members import Role
from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.members.actions import seating as members
from campaigns.schedule.actions.personal import set_feed
from campaigns.stream.messages import Delivery
from play.fights.events import Called
from rules.refusal import Refusal
from tests.support.cast import client_of, fresh, make_character, queries_for
from tests.support.table import Seated, words


def as_seen_by(member, name, *parameters):
    return f"/as/{member.uid}{reverse(name, args=[member.campaign.slug, *parameters])}"


def streamed(gm, member):
    watched = watched_seat(gm, member.uid)
    events = member.campaign.event_set.order_by("sequence")
    return b"".join(Delivery(event).message_for(watched, member.campaign.slug) for event in events).decode()


def main_of(response):
    return words(re.search(r"<main.*</main>", response.content.decode(), re.DOTALL)[0])


def test_the_table_reads_as_it_does_for_the_player(gm, player):
    make_character(player)
    Seated(gm).say("/r 1d6 ambush", audience="gm")
    Seated(player).say("/r 1d6 listening", audience="blind")
    Seated(player).say("Anyone there?")

    viewed = client_of(gm).get(as_seen_by(player, "table"))

    assert main_of(viewed) == main_of(Seated(player).get("table"))
    assert "Viewing as Pavel" in words(viewed)
    assert "ambush" in Seated(gm).log
    assert "ambush" not in viewed.content.decode() + streamed(gm, player)


def test_what_is_private_from_gms_stays_hidden(gm, player, other_player):
    with writing(player) as journal:
        whisper = journal.record(Notice(text="between players"), Audience.PRIVATE, other_player)
        journal.record(Notice(text="to myself"), Audience.PRIVATE)
    with writing(gm) as journal:
        journal.record(Notice(text="from the GM"), Audience.PRIVATE, player)
    client = client_of(gm)

    for seen in (words(client.get(as_seen_by(player, "table"))), streamed(gm, player)):
        assert "from the GM" in seen
        assert "between players" not in seen
        assert "to myself" not in seen
    assert client.get(as_seen_by(other_player, "log_entry", whisper.uid)).status_code == 404


def test_the_players_calendar_feed_stays_hidden(gm, player):
    set_feed(player.user, on=True)
    client = client_of(gm)
    for address in (as_seen_by(player, "sessions"), f"/as/{player.uid}{reverse('account')}"):
        assert player.user.calendar_token not in client.get(address, follow=True).content.decode()


def test_the_players_call_to_act_is_overheard(gm, player, other_player):
    with writing(other_player) as journal:
        journal.record(Called(text="Your turn: Okafor", for_gms=False), Audience.PRIVATE, player)
    assert "Your turn: Okafor" in streamed(gm, player)
    assert "Your turn" not in streamed(gm, other_player)


def test_a_streamed_entry_links_into_the_view_for_the_gm_alone(gm, player):
    Seated(player).say("Hello")
    delivery, slug = Delivery(gm.campaign.event_set.get()), gm.campaign.slug
    assert f"/as/{player.uid}/c/".encode() in delivery.message_for(watched_seat(gm, player.uid), slug)
    assert b"/as/" not in delivery.message_for(player, slug)


def test_an_action_refuses_a_watched_seat(gm, player):
    with pytest.raises(Refusal, match="viewing as Pavel"):
        members.rename(watched_seat(gm, player.uid), "Impostor")


def test_a_page_closed_to_the_player_still_has_the_bar(gm, player):
    response = client_of(gm).get(as_seen_by(player, "campaign_settings"))
    assert response.status_code == 403
    assert f'href="/c/{gm.campaign.slug}/settings/">Stop' in response.content.decode()


@pytest.mark.parametrize("ending", ["steps down", "player leaves", "player is promoted"])
def test_it_ends_with_either_seat(ending, gm, player, other_player):
    watched = watched_seat(gm, player.uid)
    if ending == "steps down":
        members.hand_over(gm, other_player.uid)
    elif ending == "player leaves":
        members.leave(player)
    else:
        members.change_role(gm, player.uid, Role.GM)

    response = client_of(gm).get(as_seen_by(player, "table") + "?a=1")

    assert response.url == f"/c/{gm.campaign.slug}/table/?a=1"
    assert "This is your own view" in str(*get_messages(response.wsgi_request))
    assert any(Delivery(event).ends_stream_of(watched) for event in gm.campaign.event_set.all())


def test_only_this_campaigns_gm_can_do_it(gm, player, other_player, outsider):
    table = f"/c/{gm.campaign.slug}/table/"
    assert client_of(other_player).get(as_seen_by(player, "table")).url == table
    assert client_of(outsider).get(as_seen_by(player, "table")).status_code == 404
    assert client_of(gm).get(f"/as/{outsider.uid}{table}").url == table
    client_of(other_player).post(as_seen_by(player, "say"), {"text": "Forged"})
    assert fresh(gm.campaign).head == 0


def test_pages_outside_the_campaign_are_the_gms_own(gm, player):
    client = client_of(gm)
    response = client.post(f"/as/{player.uid}{reverse('account_logout')}")
    assert (response.status_code, response.url) == (307, reverse("account_logout"))
    assert client.get(f"/as/{player.uid}//elsewhere.test/").status_code == 404


@pytest.mark.parametrize(("page", "kept"), [("/as/abc/c/{}/table/", "table/"), ("//elsewhere.test/", "")])
def test_switching_keeps_to_the_page(page, kept, gm, player, spectator):
    slug = gm.campaign.slug
    offer = client_of(gm).get(as_seen_by(player, "view_as"), {"page": page.format(slug)})
    assert f'href="/as/{spectator.uid}/c/{slug}/{kept}"' in offer.content.decode()
    assert "Greta" not in words(offer)


def test_it_costs_at_most_one_query(gm, player):
    own = queries_for(player, reverse("table", args=[gm.campaign.slug]))
    assert queries_for(gm, as_seen_by(player, "table")) <= own + 1
