from django.test import Client
from django.urls import reverse

from campaigns.accounts import signup
from tests.support.cast import client_of


def test_a_missing_page_says_what_to_do(client, db):
    page = client.get("/nowhere/at/all/")
    assert (page.status_code, "Check the address" in page.text) == (404, True)


def test_the_address_of_a_button_opens_as_a_page_with_a_way_back(player):
    page = client_of(player).get(reverse("wizard_start", args=[player.campaign.slug]))
    assert (page.status_code, page["Allow"]) == (405, "POST")
    assert f'href="{player.campaign.get_absolute_url()}">Go to the campaign' in page.text


def test_the_address_of_a_button_outside_a_campaign_leads_to_the_list_of_them(player):
    page = client_of(player).get(reverse("calendar_renew"))
    assert (page.status_code, "Go to my campaigns" in page.text) == (405, True)


def test_an_unknown_host_names_the_setting_that_allows_it(client, db):
    page = client.get("/accounts/login/", HTTP_HOST="games.example.org")
    assert (page.status_code, "TABLEKEEP_URL" in page.text) == (400, True)


def test_a_stale_form_says_that_nothing_was_saved(db):
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert (page.status_code, "Nothing was saved" in page.text) == (403, True)


def test_a_fault_gets_a_page_and_is_logged_without_the_token_in_its_path(db, monkeypatch, caplog):
    monkeypatch.setattr(signup, "is_setup_token", lambda token: 1 / 0)
    path = "/accounts/setup/hush-hush/"
    page = Client(raise_request_exception=False).get(path)
    assert (page.status_code, "Something went wrong" in page.text) == (500, True)
    assert "Internal Server Error: /accounts/setup/<str:token>/" in caplog.text
    assert "hush-hush" not in caplog.text
