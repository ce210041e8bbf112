"""Counts each page's request against one of its sender's rates."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from foundation.rates.allowances import CHANGES, UPLOADS, Rate, TooFast
from foundation.web.forms import resendable
from foundation.web.responses import in_place

V = TypeVar("V", bound=Callable[..., Any])


def counted_as(rate: Rate, method: str = "POST") -> Callable[[V], V]:
    """Without this, a POST counts as an upload or a change, and reading is free."""

    def mark(view: V) -> V:
        view.rates = {method: rate}  # type: ignore[attr-defined]
        return view

    return mark


class RateMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        # The API and the sign-in pages have rate limits of their own.
        if getattr(view, "csrf_exempt", False) or not (rate := _rate_of(request, view)) or not request.user.pk:
            return None
        try:
            rate.spend(request.user.pk)
        except TooFast as refusal:
            response = _explain(request, refusal)
            response["Retry-After"] = refusal.seconds
            return response
        return None


def _rate_of(request: HttpRequest, view: Callable[..., Any]) -> Rate | None:
    usual = (UPLOADS if request.FILES else CHANGES) if request.method == "POST" else None
    method = "GET" if request.method == "HEAD" else request.method  # The view does the same work for both.
    rate: Rate | None = getattr(view, "rates", {}).get(method, usual)
    return rate


def _explain(request: HttpRequest, refusal: TooFast) -> HttpResponse:
    if in_place(request):
        return render(request, "refusal.html", {"refusal": refusal}, status=HTTPStatus.TOO_MANY_REQUESTS)
    # The browser has left the form's page, so this one offers to resend the fields. Files cannot be resent.
    typed = [] if request.FILES else resendable(request)
    return render(request, "429.html", {"refusal": refusal, "typed": typed}, status=HTTPStatus.TOO_MANY_REQUESTS)
