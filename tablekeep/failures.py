"""The answer to a request that failed. It reads nothing from the database, which may be the cause."""

import sys
from contextlib import suppress
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.log import log_response
from django.views import defaults

from foundation.outages import Outage, outage_behind
from foundation.web.forms import resendable
from foundation.web.responses import in_place

LONG_TEXT = 12  # characters; shorter values are mostly choices and numbers
PLUMBING = ("csrfmiddlewaretoken", "key", "sent_from", "draft_id", "page_user")
MOST_TYPED = f"{(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) / 2**20:g} MB"


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, RequestDataTooBig | TooManyFieldsSent):
        return defaults.bad_request(request, exception)
    refusal = {"message": f"That is too much to send at once: the limit is {MOST_TYPED} of text. Nothing was saved."}
    page = render_to_string("refusal.html" if in_place(request) else "413.html", {"refusal": refusal})
    return HttpResponse(page, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if not (outage := outage_behind(error)):
        return defaults.server_error(request)
    response = HttpResponse(_explanation(request, outage), status=outage.status, headers={"Retry-After": "5"})
    add_never_cache_headers(response)
    # One line, in place of a traceback for each request while it lasts.
    detail = str(error).partition("\n")[0]
    log_response("%s: %s (%s)", response.reason_phrase, request.path, detail, response=response, request=request)
    return response


def _explanation(request: HttpRequest, outage: Outage) -> str:
    if not in_place(request):
        return render_to_string("outage.html", {"outage": outage, **_unsent_form(request)})
    message = f"That did not go through. {outage}" if request.method == "POST" else str(outage)
    return render_to_string("refusal.html", {"refusal": {"message": message}})


def _unsent_form(request: HttpRequest) -> dict[str, object]:
    """The browser has left the form's page, so the error page offers to resend it, with its key and CSRF token."""
    if request.method != "POST":
        return {}
    with suppress(OSError):  # There may be no room to unpack an upload.
        if fields := resendable(request):
            return {
                "fields": fields,
                "texts": [value for name, value in fields if name not in PLUMBING and _reads_as_prose(value)],
                "files": [(name, file.name) for name in request.FILES for file in request.FILES.getlist(name)],
                "sent_from": request.POST.get("sent_from") or request.headers.get("Referer", ""),
            }
    return {"must_go_back": True}


def _reads_as_prose(value: str) -> bool:
    return len(value) >= LONG_TEXT and not (value.isascii() and len(value.split()) < 2)
