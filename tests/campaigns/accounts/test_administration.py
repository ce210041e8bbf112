from django.test import Client

from campaigns.models import User
from tests.campaigns.accounts.visitors import sign_in, sign_up, signed_in, use_reset_link, who


def test_only_the_administrator_reaches_the_site_settings(client, emile, administrator):
    account = f"/site/accounts/{administrator.id}"
    for path in ("/site/", "/site/signup/", f"{account}/reset-link/", f"{account}/active/"):
        assert signed_in(emile).post(path).status_code == 403
        assert client.post(path).url.startswith("/accounts/login/")


def test_the_administrator_opens_and_closes_the_site(administrator):
    client = signed_in(administrator)
    client.post("/site/signup/", {"open": "yes"})
    assert sign_up(Client(), "zoe").status_code == 302
    client.post("/site/signup/", {"open": "no"})
    assert sign_up(Client(), "yuri").status_code == 403


def test_the_administrator_makes_a_reset_link_that_is_not_cached(client, administrator, emile):
    page = signed_in(administrator).post(f"/site/accounts/{emile.id}/reset-link/")
    assert "no-store" in page["Cache-Control"]
    use_reset_link(client, page.context["link"])
    assert who(client) == "Émile"


def test_a_deactivated_account_is_shut_out_until_it_is_restored(client, administrator, emile):
    at_the_table, path = signed_in(emile), f"/site/accounts/{emile.id}/active/"
    signed_in(administrator).post(path, {"active": "no"})
    sign_in(client, "Émile")
    assert (who(at_the_table), who(client)) == (None, None)
    signed_in(administrator).post(path, {"active": "yes"})
    sign_in(client, "Émile")
    assert who(client) == "Émile"


def test_the_administrator_cannot_deactivate_themselves(administrator):
    signed_in(administrator).post(f"/site/accounts/{administrator.id}/active/", {"active": "no"})
    assert User.objects.administrators().exists()


def test_accounts_are_listed_in_pages_with_names_as_text(administrator, django_assert_max_num_queries):
    for number in range(60):
        User.objects.create(username=f"player{number:02}", name="<b>Bold</b>")
    client = signed_in(administrator)
    with django_assert_max_num_queries(7):
        page = client.get("/site/?page=2").text
    assert "player59" in page
    assert "player00" not in page
    assert "&lt;b&gt;Bold" in page
