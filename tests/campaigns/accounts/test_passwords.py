import re
from datetime import datetime, timedelta

import pytest
from allauth.account.forms import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client

from campaigns.accounts.reset_links import reset_path
from tablekeep.hosting.addresses import note_served
from tests.campaigns.accounts.visitors import NEW_PASSWORD, PASSWORD, sign_in, signed_in, use_reset_link, who


@pytest.fixture
def ask_by_mail(settings, mailoutbox):
    settings.SENDS_MAIL = True

    def ask(address):
        assert Client().post("/accounts/password/reset/", {"email": address}).url == "/accounts/password/reset/done/"
        return [re.search(r"http\S+", mail.body)[0] for mail in mailoutbox]

    return ask


def change_password(client, old):
    fields = {"oldpassword": old, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return client.post("/accounts/password/change/", fields)


def test_changing_a_password_signs_out_only_the_other_browsers(emile):
    here, elsewhere = signed_in(emile), signed_in(emile)
    change_password(here, PASSWORD)
    assert (who(here), who(elsewhere)) == ("Émile", None)
    sign_in(elsewhere, "Émile", NEW_PASSWORD)
    assert who(elsewhere) == "Émile"


def test_changing_a_password_needs_the_old_one_and_limits_guessing(emile):
    client = signed_in(emile)
    assert "not your current password" in change_password(client, "a guess").text
    assert [change_password(client, "a guess").status_code for _ in range(5)] == [200] * 4 + [429]


def test_a_mailed_link_resets_the_password_once(client, emile, ask_by_mail):
    [link] = ask_by_mail("Emile@example.org")
    use_reset_link(client, link)
    assert who(client) == "Émile"
    emile.refresh_from_db()
    assert emile.check_password(NEW_PASSWORD)
    assert "This link does not work" in Client().get(link, follow=True).text


def test_a_mailed_link_has_the_public_address(emile, ask_by_mail, settings):
    settings.PUBLIC_URL = "https://games.example.org"
    assert ask_by_mail(emile.email)[0].startswith("https://games.example.org/accounts/")


def test_an_unknown_address_gets_the_same_page_and_no_mail(db, ask_by_mail):
    assert ask_by_mail("nobody@example.org") == []


def test_a_link_expires_after_a_day(client, emile, monkeypatch):
    link, later = reset_path(emile), datetime.now() + timedelta(hours=25)  # noqa: DTZ005
    monkeypatch.setattr(type(default_token_generator), "_now", lambda self: later)
    assert "This link does not work" in client.get(link, follow=True).text


def test_a_link_does_not_let_a_deactivated_account_in(client, emile):
    link = reset_path(emile)
    emile.is_active = False
    emile.save()
    assert use_reset_link(client, link).url == "/accounts/login/"
    assert who(client) is None


def test_a_site_without_mail_says_whom_to_ask(client, emile, mailoutbox):
    assert "Ask its administrator" in client.post("/accounts/password/reset/", {"email": emile.email}).text
    assert mailoutbox == []


def test_the_resetlink_command_lets_the_administrator_back_in(client, administrator, capsys):
    call_command("resetlink", "ADA")
    use_reset_link(client, capsys.readouterr().out.strip())
    assert who(client) == "ada"


def test_the_resetlink_command_refuses_an_unknown_name(db):
    with pytest.raises(CommandError, match="No active account is called nobody"):
        call_command("resetlink", "nobody")


def test_a_name_changes_freely_but_an_address_needs_the_password(emile):
    client = signed_in(emile)
    client.post("/accounts/", {"name": "Émile  Roux", "email": emile.email})
    refused = client.post("/accounts/", {"name": "Other", "email": "new@example.org"})
    assert list(refused.context["form"].errors) == ["password"]
    emile.refresh_from_db()
    assert (emile.name, emile.email) == ("Émile Roux", "emile@example.org")


def test_an_old_address_loses_its_power(client, emile, ask_by_mail):
    owner = signed_in(emile)
    link = reset_path(emile)
    owner.post("/accounts/", {"name": "Émile", "email": "new@example.org", "password": PASSWORD})
    assert "This link does not work" in client.get(link, follow=True).text
    assert ask_by_mail("emile@example.org") == []
    assert len(ask_by_mail("new@example.org")) == 1


def test_a_reset_lifts_the_lockout_of_that_account(emile):
    assert "Too many wrong passwords" in [sign_in(Client(), "émile", "a guess") for _ in range(6)][-1].text
    use_reset_link(Client(), reset_path(emile))
    sign_in(phone := Client(), "ÉMILE", NEW_PASSWORD)
    assert who(phone) == "Émile"


def test_the_commands_link_leads_to_where_the_site_was_last_served(emile, settings, tmp_path, capsys):
    settings.DATA_DIR = tmp_path
    note_served("http://192.168.1.20:9000")
    call_command("resetlink", "Émile")
    assert capsys.readouterr().out.startswith("http://192.168.1.20:9000/accounts/password/reset/key/")
