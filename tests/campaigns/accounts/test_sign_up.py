import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client

from campaigns.accounts import actions
from campaigns.accounts.forms import SignUpForm
from campaigns.core.members import Role
from campaigns.members.actions import inviting
from campaigns.members.models import Invitation
from campaigns.models import User
from tests.campaigns.accounts.visitors import sign_up, signed_in, who


@pytest.fixture
def _open_site(db):
    actions.set_open_to_all(True)


@pytest.fixture
def setup_path(db):
    return f"/accounts/setup/{actions.issue_setup_token()}/"


def invite(client, gm):
    invitation = inviting.invite(gm, Role.PLAYER, timedelta(days=1))
    return client.get(invitation.get_absolute_url()).context["sign_up_url"]


def sign_up_together(monkeypatch, path, usernames):
    """Holds every request until all have passed their checks."""
    checked, clean = threading.Barrier(len(usernames), timeout=30), SignUpForm.clean
    monkeypatch.setattr(SignUpForm, "clean", lambda form: (clean(form), checked.wait())[0])

    def attempt(username):
        try:
            return sign_up(Client(), username, path)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        return list(pool.map(attempt, usernames))


def test_without_an_invitation_nobody_signs_up(client, db):
    assert sign_up(client, "zoe").status_code == 403
    assert not User.objects.exists()


def test_an_invited_browser_signs_up_and_returns_to_the_invitation(client, gm):
    assert sign_up(client, "zoe", invite(client, gm)).url == Invitation.objects.get().get_absolute_url()
    assert who(client) == "zoe"
    assert not User.objects.get(username="zoe").is_superuser


def test_an_invitation_withdrawn_while_the_form_is_open_stops_working(client, gm):
    path = invite(client, gm)
    assert client.get(path).status_code == 200
    inviting.revoke(gm, Invitation.objects.get().uid)
    assert sign_up(client, "zoe", path).status_code == 403


def test_an_invitation_admits_only_the_browser_that_opened_it(client, gm):
    assert sign_up(Client(), "zoe", invite(client, gm)).status_code == 403


@pytest.mark.usefixtures("_open_site")
@pytest.mark.parametrize("username", ["Zoë", "山田", "O'Brien-Smith", "प्रिया", "น้ำ", "Дарья"])
def test_a_username_may_be_in_any_script(client, username):
    sign_up(client, username)
    assert who(client) == User.objects.get().name == User.normalize_username(username)


@pytest.mark.usefixtures("_open_site")
@pytest.mark.parametrize(
    ("field", "typed"),
    [
        *[("username", name) for name in ("éMILE", "two words", "<b>", "...", "a\u200bb", "a\0b", "a" * 61, "㍿" * 20)],
        ("email", "nowhere"),
        ("email", "a" * 250 + "@example.org"),
        ("password1", "short"),
        ("password1", "password123"),
        ("password2", "something else"),
    ],
)
def test_bad_input_is_explained_beside_its_field_and_stores_nothing(client, emile, field, typed):
    form = sign_up(client, **{"username": "zoe", field: typed}).context["form"]
    assert field in form.errors
    assert form[field].value() == typed
    assert list(User.objects.all()) == [emile]


@pytest.mark.usefixtures("_open_site")
def test_two_people_may_share_an_address(client, emile):
    sign_up(client, "zoe", email=emile.email)
    assert who(client) == "zoe"


@pytest.mark.usefixtures("transactional_db", "_open_site")
def test_one_name_sent_twice_at_once_makes_one_account(monkeypatch):
    answers = sign_up_together(monkeypatch, "/accounts/signup/", ["Zoë", "ZOË"])
    assert sorted(answer.status_code for answer in answers) == [200, 302]
    assert User.objects.count() == 1


def test_the_setup_link_makes_one_administrator(client, setup_path):
    sign_up(client, "ada", setup_path)
    assert who(client) == User.objects.administrators().get().username == "ada"
    assert sign_up(Client(), "zoe", setup_path).status_code == 404
    assert actions.issue_setup_token() is None


def test_a_mistake_in_the_form_does_not_spend_the_setup_link(client, setup_path):
    assert sign_up(client, "ada", setup_path, password2="something else").status_code == 200
    assert actions.issue_setup_token() in setup_path


def test_a_wrong_setup_link_makes_nobody(client, setup_path):
    assert sign_up(client, "ada", "/accounts/setup/guess/").status_code == 404
    assert not User.objects.exists()


def test_someone_trying_the_demo_can_still_set_up_the_site(emile, setup_path):
    client = signed_in(emile)
    sign_up(client, "ada", setup_path)
    assert who(client) == User.objects.administrators().get().username == "ada"


@pytest.mark.usefixtures("transactional_db")
def test_two_racing_uses_of_the_setup_link_make_one_account(monkeypatch, setup_path):
    sign_up_together(monkeypatch, setup_path, ["ada", "zoe"])
    assert User.objects.get().is_superuser
