"""Django checks a sign-in once in each process. From then on, one query tells whether it still holds."""

from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import Any

from cachetools import FIFOCache
from django.contrib import auth
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from campaigns.core.campaigns import Campaign
from campaigns.core.users import User
from foundation.db.lookups import Lookup, row_from, stored_together

MOST_KEPT = 10_000


@dataclass(frozen=True, slots=True)
class SignIn:
    """One that Django has accepted."""

    session_key: str
    user: int
    password: str  # its hash: a new password ends the sign-ins made with the old one

    def holds(self, expires: datetime | None, active: bool, password: str) -> bool:
        """Given its session and account as they are now. Signing out deletes the session."""
        return expires is not None and expires > timezone.now() and active and password == self.password


_accepted: FIFOCache[str, SignIn] = FIFOCache(MOST_KEPT)
_lock = Lock()


def who_sent(request: HttpRequest, slug: str = "") -> User | AnonymousUser:
    """The row of the campaign with this slug is read in the same query, and left as `request.campaign_read`."""
    with _lock:
        sign_in = _accepted.get(request.session.session_key or "")
    if sign_in:
        lookups: list[Lookup] = [(Session, {"session_key": sign_in.session_key}), (User, {"id": sign_in.user})]
        session, account, campaign = stored_together(*lookups, (Campaign, {"slug": slug}))
        expires, known = session and row_from(Session, session).expire_date, account and row_from(User, account)
        if expires and known and sign_in.holds(expires, known.is_active, known.password):
            request.session.accessed = True  # So the answer varies by cookie.
            vars(request)["campaign_read"] = campaign
            return known
    user = auth.get_user(request)
    if isinstance(user, User):
        with _lock:
            _accepted[request.session.session_key or ""] = sign_in_of(request, user)
    return user


def sign_in_of(request: HttpRequest, user: User) -> SignIn:
    return SignIn(request.session.session_key or "", user.pk, user.password)


class SignInMiddleware(AuthenticationMiddleware):
    def process_request(self, request: Any) -> None:
        def user() -> User | AnonymousUser:
            return who_sent(request, request.resolver_match.kwargs.get("slug", "") if request.resolver_match else "")

        request.user = SimpleLazyObject(user)
