import time

import pytest
from django.test import Client

from tests.campaigns.accounts.visitors import PASSWORD, sign_in, signed_in, who
from tests.support.servers import free_port


@pytest.mark.parametrize("typed", ["Émile", "émile", "ÉMILE", "E\u0301mile", " émile "])
def test_a_username_is_known_in_any_case(client, emile, typed):
    sign_in(client, typed)
    assert who(client) == "Émile"


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(client, emile):
    wrong, unknown = sign_in(client, "Émile", "not it"), sign_in(client, "nobody")
    assert wrong.context["form"].errors == unknown.context["form"].errors
    assert 'value="Émile"' in wrong.text
    assert who(client) is None


@pytest.mark.parametrize(("asked", "reached"), [("/accounts/", "/accounts/"), ("https://example.org/", "/")])
def test_signing_in_leads_on_only_within_the_site(client, emile, asked, reached):
    assert client.post("/accounts/login/", {"login": "Émile", "password": PASSWORD, "next": asked}).url == reached


def test_five_wrong_passwords_stop_guessing_from_any_address_under_any_spelling(client, emile):
    for number, spelling in enumerate(["Émile", "émile", "ÉMILE", "E\u0301mile", "Éｍile"]):
        sign_in(client, spelling, "not it", REMOTE_ADDR=f"127.0.0.{number + 2}", HTTP_HOST=f"localhost:{number + 1}")
    assert "Too many wrong passwords" in sign_in(client, "Émile").text
    assert who(client) is None


def test_one_locked_account_does_not_lock_the_rest_of_the_room(client, emile, administrator):
    for _ in range(6):
        sign_in(client, "Émile", "not it")
    sign_in(client, "ada")
    assert who(client) == "ada"


def test_with_redis_down_people_sign_in_and_guessing_is_still_limited(client, emile, settings):
    location = f"redis://127.0.0.1:{free_port()}"
    settings.CACHES = {"default": {"BACKEND": "tablekeep.cache.RedisOrLocalCache", "LOCATION": location}}
    sign_in(client, "Émile")
    assert who(client) == "Émile"
    answers = [sign_in(Client(), "Émile", "not it").text for _ in range(6)]
    assert ["Too many wrong passwords" in answer for answer in answers] == [False] * 5 + [True]


def test_signing_out_takes_a_post(emile):
    client = signed_in(emile)
    client.get("/accounts/logout/")
    assert who(client) == "Émile"
    client.post("/accounts/logout/")
    assert who(client) is None


def test_the_sign_in_page_tells_a_newcomer_what_to_do(client, db, request):
    assert "one-time link" in client.get("/accounts/login/").text
    request.getfixturevalue("administrator")
    assert "Ask your GM for an invitation" in client.get("/accounts/login/").text


def test_tries_that_are_refused_for_their_address_do_not_lock_the_account(client, emile):
    for number in range(10):
        sign_in(Client(), f"typo{number}", "a guess", REMOTE_ADDR="127.0.0.2")
    assert all("Too many" in sign_in(Client(), "Émile", REMOTE_ADDR="127.0.0.2").text for _ in range(5))
    sign_in(client, "Émile", REMOTE_ADDR="127.0.0.3")
    assert who(client) == "Émile"


def test_each_wrong_password_counts_for_five_minutes(emile, monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    sign_in(Client(), "Émile")
    now[0] += 299
    for _ in range(5):
        sign_in(Client(), "Émile", "a guess")
    refused = []
    for seconds in (299, 2):
        now[0] += seconds
        refused.append("Too many" in sign_in(Client(), "Émile", "a guess").text)
    assert refused == [True, False]
