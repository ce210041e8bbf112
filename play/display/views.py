"""What the screen itself asks for. A sign-in in the same browser counts for nothing here."""

import html
import re
from http import HTTPStatus

import segno
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotFound
from django.shortcuts import render
from django.urls import resolve, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access.displays import PREFIX, links_for
from campaigns.core.members import Member
from foundation.rates.allowances import DISPLAY_CODES
from foundation.web.links import public_url
from foundation.web.responses import done
from play.display import admission, codes
from play.display.forms import ScreenForm
from play.display.models import Pairing
from play.display.regions import SCREEN
from rules.refusal import Refusal

PICTURE = re.compile(r'<(?:img|image)\b[^>]*?\s(?:src|href)="([^"?#]*)')
INCHES_COOKIE = "display_inches"  # The page's script sets it, so that the screen's size outlasts a pairing.
PAIRING = "play/display/pairing.html"


@require_safe
@never_cache
def display(request: HttpRequest) -> HttpResponse:
    secret = admission.secret_of(request)
    # In this order, a screen that is being paired just now is found as one or the other.
    if pairing := codes.shown_by(admission.digest_of(secret)):
        return _code(request, pairing)
    if member := admission.stand_in_for(request):
        return admission.remember(_screen(request, member), secret)
    secret = admission.new_secret()  # Never one that the browser brings, which someone else could have chosen.
    try:
        DISPLAY_CODES.spend(request.META.get("REMOTE_ADDR"))
        pairing = codes.issue(admission.digest_of(secret), _inches_of(request))
    except Refusal as refusal:
        return render(request, PAIRING, {"refusal": refusal}, status=HTTPStatus.TOO_MANY_REQUESTS)
    return admission.remember(_code(request, pairing), secret)


def _screen(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"member": member, "campaign": member.campaign, "stream": admission.STREAM_PATH}
    try:
        with links_for(member):
            return render(request, "play/display/display.html", context)
    finally:
        member.campaign.close_shared()


def _code(request: HttpRequest, pairing: Pairing) -> HttpResponse:
    address = public_url(request, reverse("display_scanned", args=[pairing.code]))
    drawn = segno.make_qr(address, error="M").svg_inline(light="#fff", omitsize=True)
    return render(request, PAIRING, {"code": codes.spelled(pairing.code), "qr": drawn})


def _inches_of(request: HttpRequest) -> float | None:
    form = ScreenForm({"inches": request.COOKIES.get(INCHES_COOKIE)})
    return form.cleaned_data["inches"] if form.is_valid() else None


@require_safe
@never_cache
def waiting(request: HttpRequest) -> HttpResponse:
    """Has the screen load again once its code is used or has expired."""
    digest = admission.digest_of(admission.secret_of(request))
    return done() if codes.shown_by(digest) else HttpResponseClientRefresh()


@require_safe
@never_cache  # A borrowed screen keeps none once it is ended.
def picture(request: HttpRequest, address: str) -> HttpResponseBase:
    """One that is on the screen now, from the view that would give it to a spectator."""
    if (member := admission.stand_in_for(request)) is None:
        return HttpResponseNotFound()
    try:
        return _as_spectator(request, member) if _is_shown(request.path, member) else HttpResponseNotFound()
    except Http404:
        return HttpResponseNotFound()
    finally:
        member.campaign.close_shared()


def _is_shown(address: str, member: Member) -> bool:
    if resolve(address.removeprefix(PREFIX)).url_name == "scene_tile":  # Its own view knows which are on the map.
        return bool((display := admission.display_of(member)) and not display.blank)
    with links_for(member):
        return address in map(html.unescape, PICTURE.findall(str(SCREEN.draw(member))))


def _as_spectator(request: HttpRequest, member: Member) -> HttpResponseBase:
    match = resolve(request.path.removeprefix(PREFIX))
    parameters, view = dict(match.kwargs), getattr(match.func, "for_spectators", None)
    if view is None or parameters.pop("slug", None) != member.campaign.slug:
        raise Http404
    response: HttpResponseBase = view(request, member, **parameters)
    if not response.get("Content-Type", "").startswith("image/"):
        raise Http404
    del response["Cache-Control"]
    return response
