from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import push_url, reswap

from campaigns.access.marks import MarksRefused
from campaigns.access.receipts import unsaved
from campaigns.core.users import User
from campaigns.log.journal import AlreadyDone
from foundation.web.forms import resendable
from foundation.web.responses import done, in_place
from rules.refusal import Refusal

SOMEONE_ELSE = "This browser is now signed in to another account. Sign in as yourself from another tab, then try again."
WENT_THROUGH = "Your first try went through after all, so this one was held back. Send it again if you want both."


class PolicyMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not (settings.DEBUG and response.status_code in (404, 500)):  # Django's own pages have inline styles.
            response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that the view did not handle, and treats a repeated request as done."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, AlreadyDone):
            if request.POST.get("changed"):
                return _first_try_stands(request)
            return done() if in_place(request) else HttpResponseRedirect(_way_back(request))
        return _refuse(request, exception) if isinstance(exception, Refusal) else None


class SameUserMiddleware(MiddlewareMixin):
    """Refuses a form from a page that was opened by another account, after the browser has switched users."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if request.method != "POST" or getattr(view, "csrf_exempt", False):
            return None
        whose = request.META.get("HTTP_X_PAGE_USER") or request.POST.get("page_user")
        if whose and isinstance(request.user, User) and whose != request.user.browser_id:
            return _refuse(request, Refusal(SOMEONE_ELSE, field="sign-in"))
        return None


class FormAddressMiddleware(MiddlewareMixin):
    """Keeps the address that a form is sent to out of the address bar, and explains it to whoever opens it anyway."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if in_place(request):
            # htmx shows a boosted form's address as if it were a link's, even when the form is refused.
            refused = request.method == "POST" and response.status_code >= HTTPStatus.BAD_REQUEST
            return push_url(response, False) if refused else response
        if isinstance(response, HttpResponseNotAllowed) and not response.content:
            response.content = render_to_string("405.html", request=request)
        return response


def _refuse(request: HttpRequest, refusal: Refusal, status: int = HTTPStatus.UNPROCESSABLE_ENTITY) -> HttpResponse:
    if in_place(request):
        return reswap(render(request, "refusal.html", {"refusal": refusal}, status=status), "none")
    if isinstance(refusal, MarksRefused) and (fields := resendable(request)):
        return render(request, "marks_refused.html", {"refusal": refusal, "fields": fields}, status=status)
    messages.error(request, refusal.message)
    return unsaved(HttpResponseRedirect(_way_back(request)))


def _first_try_stands(request: HttpRequest) -> HttpResponse:
    """The form was edited and resent after a try that got no answer, but that first try was saved."""
    if in_place(request):
        return _refuse(request, Refusal(WENT_THROUGH, field="key"), HTTPStatus.CONFLICT)
    typed = [(name, value) for name, value in resendable(request) if name not in ("key", "changed")]
    context = {"typed": [] if request.FILES else typed, "way_back": _way_back(request)}
    return render(request, "sent_already.html", context, status=HTTPStatus.CONFLICT)


def _way_back(request: HttpRequest) -> str:
    origin = request.POST.get("sent_from") or request.headers.get("Referer", "")  # See outage.html.
    safe = url_has_allowed_host_and_scheme(origin, request.get_host())
    # A page that refuses to open must not send the browser to itself.
    looping = request.method != "POST" and origin == request.build_absolute_uri()
    return origin if safe and not looping else "/"
