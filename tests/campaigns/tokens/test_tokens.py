import re

from django.test import Client
from django.urls import reverse

from campaigns.tokens import actions
from campaigns.tokens.models import ApiToken
from tests.support.cast import PASSWORD, client_of


def me(secret):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_stored_nowhere(player):
    browser = client_of(player)
    made = browser.post(reverse("tokens"), {"name": "Bot", "read_only": "on"})
    secret = re.search(r"tk_\w{44}", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    later = browser.get(reverse("tokens")).text
    assert "never used" in later
    assert secret not in f"{later} {ApiToken.objects.values().get()} {dict(browser.session)} {browser.cookies}"
    assert me(secret).json() == {"username": "pavel", "name": "Pavel", "token_name": "Bot", "read_only": True}
    assert "last used" in browser.get(reverse("tokens")).text


def test_sending_the_form_again_makes_no_second_token(player):
    browser = client_of(player)
    browser.post(reverse("tokens"), {"name": "Bot"})
    assert "already have a token" in browser.post(reverse("tokens"), {"name": "Bot"}).text
    assert ApiToken.objects.count() == 1


def test_only_its_owner_revokes_a_token(player, gm):
    secret = actions.issue(player.user, "Bot")
    address = reverse("token_revoke", args=[ApiToken.objects.get().pk])
    client_of(gm).post(address)
    assert me(secret).status_code == 200
    client_of(player).post(address)
    assert me(secret).status_code == 401


def test_a_deactivated_account_s_tokens_stop(player):
    secret = actions.issue(player.user, "Bot")
    player.user.is_active = False
    player.user.save()
    assert me(secret).status_code == 401


def test_there_is_a_limit_to_tokens(player):
    for number in range(actions.MOST_TOKENS):
        actions.issue(player.user, str(number))
    assert "Revoke one first" in client_of(player).post(reverse("tokens"), {"name": "More"}).text


def test_a_new_password_revokes_its_owners_tokens(player, gm):
    own, anothers, browser = actions.issue(player.user, "Bot"), actions.issue(gm.user, "Bot"), client_of(player)
    address, new = reverse("account_change_password"), "another long phrase"
    assert "revokes your" in browser.get(address).text
    browser.post(address, {"oldpassword": "wrong", "password1": new, "password2": new})
    assert me(own).status_code == 200

    browser.post(address, {"oldpassword": PASSWORD, "password1": new, "password2": new})
    assert (me(own).status_code, me(anothers).status_code) == (401, 200)


def test_a_stronger_hash_of_the_same_password_keeps_them(player, settings):
    secret, stored = actions.issue(player.user, "Bot"), player.user.password
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.ScryptPasswordHasher", *settings.PASSWORD_HASHERS]
    assert player.user.check_password(PASSWORD)
    assert (player.user.password != stored, me(secret).status_code) == (True, 200)
