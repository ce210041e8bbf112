"""Tells a browser which form drafts to clear, by cookies, which arrive even if the page has been left."""

import re
from datetime import timedelta
from http import HTTPStatus
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from campaigns.core.users import User

DRAFTS_LAST = timedelta(days=30)
R = TypeVar("R", bound=HttpResponseBase)


def saved(response: R) -> R:
    """Marks a 200 response as a save. The status alone cannot tell it from a preview."""
    response.saved = True  # type: ignore[attr-defined]
    return response


def unsaved(response: R) -> R:
    """Marks a redirect that saved nothing, so that the browser keeps its draft."""
    response.saved = False  # type: ignore[attr-defined]
    return response


def note_sign_out(request: HttpRequest, user: User | None, **_: object) -> None:
    if user:
        request.signed_out = user.browser_id  # type: ignore[attr-defined]


class ReceiptMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if who := getattr(request, "signed_out", ""):
            _tell(response, f"signed-out-{who}")
        elif request.method == "POST" and _tells_of_a_save(response):
            draft = request.POST.get("draft_id", "")
            if re.fullmatch("[0-9a-f]{32}", draft) and request.user.is_authenticated:
                _tell(response, f"saved-{draft}")
        return response


def _tells_of_a_save(response: HttpResponseBase) -> bool:
    usual = response.status_code in (HTTPStatus.NO_CONTENT, HTTPStatus.FOUND) or "HX-Redirect" in response
    return getattr(response, "saved", usual)


def _tell(response: HttpResponseBase, news: str) -> None:
    response.set_cookie(news, "yes", max_age=DRAFTS_LAST, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
