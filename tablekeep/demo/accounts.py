from dataclasses import dataclass

from django.contrib.auth.hashers import get_hasher, identify_hasher, make_password
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import password_changed
from django.utils.crypto import salted_hmac

from campaigns.core.users import User
from rules.refusal import Refusal

GM = "Morgan"
PLAYERS = ("Ada", "Bashir", "Chloé")
USERNAMES = ("demo-gm", "demo-ada", "demo-bashir", "demo-chloe")


@dataclass(frozen=True)
class Account:
    user: User
    password: str  # empty if it was chosen in some other way, and so is not known


def fresh_accounts(*, new_passwords: bool = True) -> list[Account]:
    """The GM's, then the players'. A new password signs its user out, and revokes their tokens."""
    samples, _ = Group.objects.get_or_create(name="demo")
    people = zip(USERNAMES, (GM, *PLAYERS), strict=True)
    return [_account(samples, username, name, new_passwords) for username, name in people]


def _account(samples: Group, username: str, name: str, new_password: bool) -> Account:
    user = User.objects.named(username).first() or User(username=username, name=name)
    if user.pk and not user.groups.contains(samples):
        raise Refusal(f"The demo needs the username “{username}”, which belongs to someone.")
    if user.pk and not new_password:
        return Account(user, _present_password(user))
    salt = get_hasher().salt()
    user.password = make_password(password := _password_for(salt), salt)
    user.save()
    password_changed(password, user)
    user.groups.add(samples)
    return Account(user, password)


def _password_for(salt: str) -> str:
    """Derived from the site's secret key and the hash's salt, so that it can be printed again."""
    return salted_hmac("demo password", salt, algorithm="sha256").hexdigest()[:16]


def _present_password(user: User) -> str:
    if not user.has_usable_password():
        return ""
    hasher = identify_hasher(user.password)
    password = _password_for(hasher.decode(user.password)["salt"])
    return password if hasher.verify(password, user.password) else ""
