from datetime import timedelta

import pytest
import segno
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts.actions import set_active
from campaigns.core.members import Role
from campaigns.lifecycle.actions import founding as groups
from campaigns.members.actions import inviting, seating
from campaigns.models import Event, Invitation, Member, User
from rules.refusal import Refusal
from tests.support.cast import PASSWORD, client_of, make_character
from tests.support.table import Seated

NEWCOMER = {"username": "Zoë", "password1": PASSWORD, "password2": PASSWORD}


def link(gm, role=Role.PLAYER):
    return inviting.invite(gm, role, timedelta(days=1)).get_absolute_url()


def role_of(person, campaign):
    return Member.objects.current().filter(campaign=campaign, user=person.user).values_list("role", flat=True).first()


def test_a_link_is_made_once_for_a_double_click_and_uses_the_public_address(gm, settings):
    settings.PUBLIC_URL = "https://games.example.org"
    client = client_of(gm, htmx=True)
    for _ in range(2):
        client.post(reverse("invitation_new", args=[gm.campaign.slug]), {"role": "gm", "days": 30, "key": "k" * 32})
    made = Invitation.objects.get()
    assert (made.role, round((made.expires_at - made.created_at) / timedelta(days=1))) == ("gm", 30)
    assert (
        f"https://games.example.org/join/{made.token}/" in client.get(reverse("members", args=[gm.campaign.slug])).text
    )


@pytest.mark.parametrize(("public", "warned"), [("", True), ("https://games.example.org", False)])
def test_a_gm_is_told_when_links_would_not_work_on_other_devices(gm, settings, public, warned):
    settings.PUBLIC_URL = public
    page = client_of(gm).get(reverse("members", args=[gm.campaign.slug]), headers={"Host": "127.0.0.1:8000"})
    assert ("only on this computer" in page.text) == warned


@pytest.mark.parametrize(("host", "given"), [("localhost:8000", "192.0.2.7:8000"), ("testserver", "testserver")])
def test_the_qr_code_in_a_room_holds_an_address_that_phones_can_reach(gm, settings, host, given):
    settings.ROOM_URL = "http://192.0.2.7:8000"
    address = f"http://{given}{link(gm)}"
    dialog = reverse("invitation_code", args=[gm.campaign.slug, Invitation.objects.get().uid])
    page = client_of(gm).get(dialog, headers={"Host": host}).text
    assert segno.make_qr(address, error="M").svg_inline(light="#fff", omitsize=True) in page
    assert "only on this computer" not in page
    inviting.revoke(gm, Invitation.objects.get().uid)
    assert client_of(gm).get(dialog).status_code == 404


def test_players_learn_nothing_of_links(gm, player):
    address = link(gm, Role.GM)
    assert address not in client_of(player).get(reverse("members", args=[gm.campaign.slug])).text
    assert not Event.objects.visible_to(player).exists()


def test_there_is_a_limit_on_open_links(gm):
    for _ in range(inviting.MOST_OPEN):
        link(gm)
    with pytest.raises(Refusal, match="Revoke one"):
        link(gm)


def test_someone_signed_in_sees_the_campaign_and_joins_with_one_tap(gm, outsider, campaign):
    address, client = link(gm), client_of(outsider)
    assert "Hive Run" in client.get(address).text
    assert role_of(outsider, campaign) is None
    assert client.post(address).url == reverse("character_new", args=[campaign.slug])
    assert client.post(address).url == campaign.get_absolute_url()
    assert role_of(outsider, campaign) == "player"


def test_a_newcomer_signs_up_on_the_links_page_and_lands_inside(gm, campaign, client):
    page = client.get(link(gm))
    landed = client.post(page.context["sign_up_url"], NEWCOMER, follow=True)
    assert landed.request["PATH_INFO"] == reverse("character_new", args=[campaign.slug])
    assert Member.objects.get(name="Zoë").role == "player"


def test_someone_with_an_account_signs_in_and_lands_inside(gm, outsider, campaign, client):
    address = link(gm, Role.SPECTATOR)
    client.get(address)
    sign_in = f"{reverse('account_login')}?next={address}"
    landed = client.post(sign_in, {"login": "xavier", "password": PASSWORD}, follow=True)
    assert landed.request["PATH_INFO"] == campaign.get_absolute_url()
    assert role_of(outsider, campaign) == "spectator"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda gm: Invitation.objects.update(expires_at=timezone.now()), "has expired"),
        (lambda gm: inviting.revoke(gm, Invitation.objects.get().uid), "has been revoked"),
        (groups.archive, "is archived"),
    ],
)
def test_a_spoilt_link_says_why_and_admits_nobody(gm, outsider, campaign, client, spoil, words):
    address = link(gm)
    sign_up = client.get(address).context["sign_up_url"]
    spoil(gm)
    for page in (Client().get(address), client_of(outsider).post(address)):
        assert page.status_code == 410
        assert words in page.text
        assert "Hive Run" not in page.text
    client.post(sign_up, NEWCOMER)
    assert not User.objects.named("Zoë").exists()
    assert role_of(outsider, campaign) is None


def test_a_link_that_is_revoked_while_a_request_waits_seats_nobody(gm, outsider):
    invitation = inviting.invite(gm, Role.PLAYER, timedelta(days=1))
    inviting.revoke(gm, invitation.uid)
    with pytest.raises(Refusal, match="revoked"):
        inviting.accept(invitation, outsider.user)


def test_a_link_that_was_cut_short_says_so(gm, client):
    page = client.get(link(gm)[:-3] + "/")
    assert page.status_code == 404
    assert "copied the whole link" in page.text


def test_a_link_never_changes_a_members_role(gm, player, campaign):
    client_of(player).post(link(gm, Role.GM))
    client_of(gm).post(link(gm, Role.SPECTATOR))
    assert (role_of(gm, campaign), role_of(player, campaign)) == ("gm", "player")


def test_a_removed_member_needs_a_newer_link_which_restores_their_seat(gm, player, campaign):
    character, old = make_character(player), link(gm)
    seating.remove(gm, player.uid)
    assert "You were removed" in client_of(player).post(old).text
    assert role_of(player, campaign) is None
    assert client_of(player).post(link(gm)).url == campaign.get_absolute_url()
    assert Member.objects.current().get(user=player.user) == character.owner


def test_leaving_and_coming_back_by_an_old_link_is_no_promotion(gm, player, campaign):
    old = link(gm)
    seating.change_role(gm, player.uid, Role.SPECTATOR)
    player.refresh_from_db()
    seating.leave(player)
    client_of(player).post(old)
    assert role_of(player, campaign) == "spectator"


def test_a_link_for_a_gm_works_once(gm, outsider, campaign, client):
    address = link(gm, Role.GM)
    client_of(outsider).post(address)
    assert role_of(outsider, campaign) == "gm"
    assert "has been used" in client.get(address).text


def test_links_for_gms_are_revoked_when_a_gm_who_saw_them_steps_down(gm, player):
    link(gm, Role.GM)
    link(gm, Role.PLAYER)
    seating.hand_over(gm, player.uid)
    assert Invitation.objects.open().get().role == "player"


def test_removing_someone_ends_every_open_link_and_offers_a_new_one(gm, player, outsider, client):
    old, elsewhere = [link(gm, role) for role in Role], link(outsider)
    sign_up_url = client.get(old[1]).context["sign_up_url"]
    answer = Seated(gm).post("member_remove", player.uid)
    assert "Make a new link" in answer.text
    assert [Client().get(each).status_code for each in (*old, elsewhere, link(gm))] == [410, 410, 410, 200, 200]
    assert client.post(sign_up_url, NEWCOMER).status_code == 403


def test_removing_an_empty_seat_or_leaving_ends_no_link(gm, player, campaign):
    old = link(gm)
    seating.remove(gm, Member.objects.create(campaign=campaign, name="From an archive", role="player").uid)
    seating.leave(player)
    assert Client().get(old).status_code == 200


def test_deactivating_an_account_ends_its_campaigns_links_and_tells_the_gms(gm, player, other_player, outsider):
    old, elsewhere = link(gm), link(outsider)
    set_active(outsider.user, player.user, active=False)
    assert [Client().get(each).status_code for each in (old, elsewhere)] == [410, 200]
    assert ["deactivated" in Seated(each).log for each in (gm, other_player)] == [True, False]
