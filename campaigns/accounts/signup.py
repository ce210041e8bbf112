"""Who may make an account."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.module_loading import import_string

from campaigns.core.users import Site

ADMISSION = "admission"


def admit(request: HttpRequest, still_valid: Callable[[str], bool], token: str) -> str:
    """Lets this browser sign up for as long as `still_valid(token)` holds; it must be a module-level function.

    Returns the address of the sign-up page, which leads back to the present one.
    """
    request.session[ADMISSION] = [f"{still_valid.__module__}.{still_valid.__name__}", token]
    return f"{reverse('account_signup')}?{urlencode({'next': request.path})}"


def may_sign_up(request: HttpRequest) -> bool:
    return site_is_open() or _is_admitted(request)


def site_is_open() -> bool:
    return Site.objects.filter(open_to_all=True).exists()


def is_setup_token(token: str) -> bool:
    waiting = Site.objects.exclude(setup_token="").first()
    return waiting is not None and constant_time_compare(waiting.setup_token, token)


def _is_admitted(request: HttpRequest) -> bool:
    if ADMISSION not in request.session:
        return False
    still_valid, token = request.session[ADMISSION]
    return bool(import_string(still_valid)(token))
