"""Printable sheets. Values are drawn as text, since an input would cut off whatever overflows it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaigns.access.guards import for_members
from campaigns.core.members import Member
from characters.sheet.paper import SamplePaper
from characters.sheet.views import sheet_context


@never_cache
@for_members("GET")
def sheet(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """A GM often prints for a player, so the secrets stay off the page unless they are asked for."""
    context = sheet_context(member, uid, printed=True)
    if "sheet" not in context:
        raise PermissionDenied("That sheet is for its player and the GM.")
    context["with_secrets"] = member.is_gm and "secrets" in request.GET
    return render(request, "characters/printing/sheet.html", context)


@for_members("GET")
def blank(request: HttpRequest, member: Member) -> HttpResponse:
    book = member.campaign.rulebook
    paper = SamplePaper(member.campaign, book.game.blank(book), blank=True)
    return render(request, "characters/printing/blank.html", paper.drawn_by(book))
