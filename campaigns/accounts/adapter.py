from contextlib import suppress
from hashlib import sha256
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.accounts.signup import may_sign_up
from campaigns.core.users import User, fold
from foundation.web.links import public_url

MOST_WRONG_PASSWORDS, LOCKOUT_SECONDS = 5, 300


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "enter_current_password": "That is not your current password.",
        "too_many_login_attempts": "Too many wrong passwords. Wait five minutes, then try again.",
        "username_password_mismatch": "That username and password do not match an active account.",
        "username_taken": "Someone has that username already. Choose another.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)
        User._meta.get_field("username").run_validators(username)
        if not shallow and User.objects.named(username).exists():
            raise self.validation_error("username_taken")
        return username

    def get_reset_password_from_key_url(self, key: str) -> str:
        return public_url(self.request, reverse("account_reset_password_from_key", args=key.split("-", 1)))

    def respond_user_inactive(self, request: HttpRequest, user: User) -> HttpResponse:
        messages.error(request, "This account is deactivated. Ask the site's administrator to restore it.")
        return redirect("account_login")

    def is_ajax(self, request: HttpRequest) -> bool:
        """The account pages have no JSON form."""
        return False

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """A try is counted before it is checked, so that many sent at once cannot all get in under the limit."""
        tries = _tries_key(credentials.get("username", ""))
        cache.add(tries, 0, LOCKOUT_SECONDS)
        with suppress(ValueError):  # The count has just run out.
            if cache.incr(tries) > MOST_WRONG_PASSWORDS:
                raise self.validation_error("too_many_login_attempts")
        if user := super().authenticate(request, **credentials):
            with suppress(ValueError):
                cache.incr(tries, -1)
        return user


def _tries_key(username: str) -> str:
    """One count per account, whatever the username's case and whichever hostname was used."""
    return f"wrong-passwords:{sha256(fold(username).encode()).hexdigest()}"


def forgive_wrong_passwords(user: User, **_: object) -> None:
    cache.delete(_tries_key(user.username))
