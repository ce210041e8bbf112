from dataclasses import dataclass

from django.contrib.auth.models import Group

from campaigns.accounts.models import User
from campaigns.ids import random_id
from rules.refusal import Refusal

GM = "Morgan"
PLAYERS = ("Ada", "Bashir", "Chloé")
USERNAMES = ("demo-gm", "demo-ada", "demo-bashir", "demo-chloe")


@dataclass(frozen=True)
class Account:
    user: User
    password: str


def fresh_accounts() -> list[Account]:
    """The GM's, then the players'. Each gets a new password, since the old ones were never stored."""
    samples, _ = Group.objects.get_or_create(name="demo")
    return [_account(samples, username, name) for username, name in zip(USERNAMES, (GM, *PLAYERS), strict=True)]


def _account(samples: Group, username: str, name: str) -> Account:
    user = User.objects.named(username).first() or User(username=username, name=name)
    if user.pk and not user.groups.contains(samples):
        raise Refusal(f"The demo needs the username “{username}”, which belongs to someone.")
    password = random_id(14)
    user.set_password(password)
    user.save()
    user.groups.add(samples)
    return Account(user, password)
