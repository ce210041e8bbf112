"""The kinds of answer that views share."""

from collections.abc import Collection, Mapping
from http import HTTPStatus
from typing import Protocol

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event


class Addressable(Protocol):
    def get_absolute_url(self) -> str: ...


def in_place(request: HttpRequest) -> bool:
    """Whether htmx sent the request, so that its page is still open. Unlike `request.htmx`, needs no middleware."""
    return "HTTP_HX_REQUEST" in request.META


def render_live(
    request: HttpRequest, template: str, region: str, context: Mapping[str, object], *, others: Collection[str] = ()
) -> HttpResponse:
    """Renders the page or, with `?live`, only its `region` partial. `?live=name` picks one of `others`."""
    if (wanted := request.GET.get("live")) is None:
        return render(request, template, context)
    return render(request, f"{template}#{wanted if wanted in others else region}", context)


def go_to(request: HttpRequest, address: Addressable | str) -> HttpResponse:
    """Redirects the whole page, whether the request came from a plain form or from htmx."""
    response = redirect(address)
    return HttpResponseClientRedirect(response.url) if in_place(request) else response


def done(toast: str = "", *, undo: str = "") -> HttpResponse:
    """The answer to an action whose result reaches the page through its stream. `undo` is an address to post to."""
    response = HttpResponse(status=HTTPStatus.NO_CONTENT)
    if undo:
        trigger_client_event(response, "undoable", {"address": undo})
    return trigger_client_event(response, "toast", toast) if toast else response  # type: ignore[arg-type]


def outdating(response: HttpResponse, *topics: str) -> HttpResponse:
    """Refreshes parts of the sender's own page, after a change that concerns nobody else."""
    return trigger_client_event(response, "live:outdated", {"topics": topics})


def attachment(text: bytes, filename: str, media_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(text, content_type=f"{media_type}; charset=utf-8", headers=headers)


# For a view that branches only on POST, and so treats HEAD as GET.
require_safe_or_POST = require_http_methods(["GET", "HEAD", "POST"])  # noqa: N816
