from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import push_url, reswap

from campaigns.log.journal import AlreadyDone
from campaigns.responses import done, in_place
from rules.refusal import Refusal


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that no view put in a form of its own, and shrugs off a repeated request."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, AlreadyDone):
            return done() if in_place(request) else _back(request)
        if not isinstance(exception, Refusal):
            return None
        if in_place(request):
            return reswap(render(request, "refusal.html", {"refusal": exception}, status=422), "none")
        messages.error(request, exception.message)
        return _back(request)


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


def _back(request: HttpRequest) -> HttpResponse:
    origin = request.POST.get("sent_from") or request.headers.get("Referer", "")  # See outage.html.
    safe = url_has_allowed_host_and_scheme(origin, request.get_host())
    # A page that refuses to open must not send the browser to itself.
    looping = request.method != "POST" and origin == request.build_absolute_uri()
    return HttpResponseRedirect(origin if safe and not looping else "/")
