import pytest
from django.test import Client
from django.urls import reverse

from campaigns.lifecycle.actions.founding import archive
from campaigns.sessions import actions as sessions
from characters.wizard import actions as wizard
from lore.recaps.models import Note
from tests.support.cast import client_of

DRAFT = "d" * 32


def told(response):
    return [name for name in response.cookies if name.startswith(("saved-", "signed-out-"))]


def jot(client, member, **fields):
    return client.post(reverse("note_jot", args=[member.campaign.slug]), {"text": "Brass", "draft_id": DRAFT} | fields)


@pytest.mark.parametrize("htmx", [True, False])
def test_a_save_is_acknowledged_and_a_refusal_is_not(gm, htmx):
    assert told(jot(client_of(gm, htmx=htmx), gm)) == [f"saved-{DRAFT}"]
    assert told(jot(client_of(gm, htmx=htmx), gm, text="")) == []
    assert told(jot(client_of(gm, htmx=htmx), gm, draft_id="a; b")) == []
    archive(gm)
    assert told(jot(client_of(gm, htmx=htmx), gm)) == []


def test_being_sent_to_sign_in_is_no_save(gm):
    response = jot(Client(), gm)
    assert (response.status_code, told(response)) == (302, [])


def test_a_form_that_comes_back_is_no_save(gm):
    address = reverse("recap_edit", args=[gm.campaign.slug, sessions.start(gm).uid])
    assert told(client_of(gm).post(address, {"text": "", "draft_id": DRAFT})) == []


def test_an_answer_from_an_outdated_wizard_is_no_save(player):
    address = reverse("wizard_answer", args=[player.campaign.slug, wizard.start(player).uid])
    response = client_of(player).post(address, {"at": "name", "revision": 99, "draft_id": DRAFT})
    assert (response.status_code, told(response)) == (302, [])


def test_signing_out_names_whose_drafts_to_clear(player):
    assert told(client_of(player).post(reverse("account_logout"))) == [f"signed-out-{player.user.browser_id}"]


def test_a_page_of_another_account_changes_nothing(gm, player):
    response = jot(client_of(player, htmx=True), player, page_user=gm.user.browser_id)
    assert "another account" in response.text
    assert not Note.objects.exists()


@pytest.mark.parametrize("htmx", [True, False])
def test_a_changed_retry_is_held_back_if_the_first_try_was_saved(player, htmx):
    client = client_of(player, htmx=htmx)
    jot(client, player, key="one-form-key")
    response = jot(client, player, key="one-form-key", text="Copper", changed="yes")
    assert (response.status_code, told(response)) == (409, [])
    assert "Your first try went through" in response.text
    assert Note.objects.get().text == "Brass"


def test_a_changed_retry_acts_if_the_first_try_never_arrived(player):
    jot(client_of(player, htmx=True), player, key="one-form-key", text="Copper", changed="yes")
    assert Note.objects.get().text == "Copper"
