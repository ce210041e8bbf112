from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connections
from django.http import Http404
from django.urls import reverse

from campaigns.core.members import Role
from campaigns.members.actions import seating
from campaigns.members.hooks import SEAT_LOST
from campaigns.models import Event, Member, User
from campaigns.stream import presence
from campaigns.stream.messages import Delivery
from rules.refusal import Refusal
from tests.support.cast import client_of, make_character, make_member


def roles():
    return dict(Member.objects.current().values_list("name", "role"))


def cut_off():
    """Those whose streams the log so far would end."""
    deliveries = [Delivery(event) for event in Event.objects.all()]
    return [seat for seat in Member.objects.all() if any(each.ends_stream_of(seat) for each in deliveries)]


def test_a_new_role_ends_that_members_streams_alone_and_refreshes_the_list(gm, player, other_player):
    seating.change_role(gm, player.uid, Role.GM)
    assert roles() == {"Greta": "gm", "Pavel": "gm", "Odile": "player"}
    assert cut_off() == [player]
    assert "members" in Event.objects.visible_to(other_player).get().topics


def test_handing_over_swaps_who_is_gm(gm, player, other_player):
    seating.hand_over(gm, player.uid)
    assert roles() == {"Greta": "player", "Pavel": "gm", "Odile": "player"}
    assert cut_off() == [gm, player]


def test_a_removed_member_is_shut_out_but_their_character_stays(gm, player):
    character = make_character(player)
    seating.remove(gm, player.uid)
    character.refresh_from_db()
    assert character.owner == player
    assert cut_off() == [player]
    assert client_of(player).get(gm.campaign.get_absolute_url()).status_code == 404


@pytest.mark.parametrize(
    "step_down",
    [
        seating.leave,
        lambda gm: seating.change_role(gm, gm.uid, Role.PLAYER),
        lambda gm: seating.remove(gm, gm.uid),
        lambda gm: seating.hand_over(gm, gm.uid),
    ],
)
def test_the_last_gm_cannot_step_down(gm, player, step_down):
    with pytest.raises(Refusal):
        step_down(gm)
    assert roles()["Greta"] == "gm"
    assert not Event.objects.exists()


def test_a_gm_who_cannot_sign_in_does_not_count(gm, campaign):
    User.objects.filter(pk=make_member(campaign, "Hana", Role.GM).user_id).update(is_active=False)
    with pytest.raises(Refusal, match="needs a GM"):
        seating.leave(gm)


def test_a_request_that_began_before_its_gm_was_demoted_is_refused(gm, player, campaign):
    hana = make_member(campaign, "Hana", Role.GM)
    seating.change_role(gm, hana.uid, Role.PLAYER)
    with pytest.raises(PermissionDenied):
        seating.remove(hana, player.uid)


@pytest.mark.parametrize(
    "act", [lambda me, other: seating.leave(me), lambda me, other: seating.remove(me, other.uid)], ids=["leave", "oust"]
)
def test_two_gms_acting_at_once_leave_one(transactional_db, gm, campaign, act):
    hana, together = make_member(campaign, "Hana", Role.GM), Barrier(2)

    def attempt(me, other):
        together.wait()
        try:
            act(me, other)
            return True
        except (Refusal, PermissionDenied):
            return False
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(attempt, [gm, hana], [hana, gm])) == [False, True]
    assert list(roles().values()) == ["gm"]


def test_higher_floors_hear_of_those_who_no_longer_play(gm, player, other_player, spectator, register):
    heard = []

    def listen(journal, member):
        heard.append((journal.author.name, member.name))

    register(SEAT_LOST, listen)
    seating.change_role(gm, spectator.uid, Role.PLAYER)
    seating.change_role(gm, spectator.uid, Role.SPECTATOR)
    seating.remove(gm, player.uid)
    seating.leave(other_player)
    assert heard == [("Greta", "Sunil"), ("Greta", "Pavel"), ("Odile", "Odile")]


def test_a_gm_has_no_say_over_another_campaigns_members(gm, outsider):
    with pytest.raises(Http404):
        seating.remove(gm, outsider.uid)


@pytest.mark.parametrize(
    ("typed", "status", "kept"),
    [(" 山田  太郎 ", 204, "山田 太郎"), ("GRETA", 422, "Pavel"), ("", 422, "Pavel"), ("x" * 61, 422, "Pavel")],
)
def test_a_member_may_go_by_any_name_that_is_free(gm, player, typed, status, kept):
    answer = client_of(player, htmx=True).post(reverse("member_rename", args=[gm.campaign.slug]), {"name": typed})
    player.refresh_from_db()
    assert (answer.status_code, player.name, player.user.name) == (status, kept, "Pavel")


def test_the_list_shows_who_is_online_with_gms_first(player, gm):
    presence.note("process", came=[player.pk], went=[])
    roster = client_of(gm).get(reverse("member_roster", args=[gm.campaign.slug])).context["roster"]
    assert [(seat.name, seat.online) for seat in roster.seated] == [("Greta", False), ("Pavel", True)]
