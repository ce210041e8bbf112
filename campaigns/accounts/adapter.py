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

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """A try takes its slot before it is checked, so that many sent at once cannot all get in under the limit."""
        super().pre_authenticate(request, **credentials)
        free = (slot for slot in _slots(credentials.get("username", "")) if cache.add(slot, True, LOCKOUT_SECONDS))
        self._slot = next(free, None)
        if self._slot is None:
            raise self.validation_error("too_many_login_attempts")

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if user := super().authenticate(request, **credentials):
            cache.delete(self._slot)
        return user


def _slots(username: str) -> list[str]:
    """A cache key for each wrong password that an account may have, however its name is spelt."""
    account = sha256(fold(username).encode()).hexdigest()
    return [f"wrong-password:{account}:{number}" for number in range(MOST_WRONG_PASSWORDS)]


def forgive_wrong_passwords(user: User, **_: object) -> None:
    for slot in _slots(user.username):
        cache.delete(slot)
