"""Who may make an account."""

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from campaigns.core.users import Site
from campaigns.members.actions.inviting import admits_newcomers

# In the session: the invitation that this browser opened while signed out. Signing in or up from there accepts it.
AWAITED = "awaited_invitation"


def may_sign_up(request: HttpRequest) -> bool:
    return site_is_open() or (AWAITED in request.session and admits_newcomers(request.session[AWAITED]))


def site_is_open() -> bool:
    return Site.objects.filter(open_to_all=True).exists()


def is_setup_token(token: str) -> bool:
    waiting = Site.objects.exclude(setup_token="").first()
    return waiting is not None and constant_time_compare(waiting.setup_token, token)
