"""The world designer: a guided way through the tables that a game's template names."""

import secrets
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access.guards import for_gms
from campaigns.core.members import Member
from campaigns.houserules.actions.restoring import listed_rulebooks
from campaigns.worlds import actions
from campaigns.worlds.entries import Entry, find_topic
from campaigns.worlds.forms import CopyForm, IdentityForm
from campaigns.worlds.summaries import samples_of, summary_of
from foundation.web.forms import refusals_on, valid
from foundation.web.keys import key_of
from foundation.web.responses import go_to
from rules.grids.grid import Faulty
from rules.refusal import Refusal
from rules.tables import Origin
from rules.worlds import Template

SEEDS = 10**6


@for_gms("GET", "POST")
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, template = member.campaign, _template(member)
    book = campaign.rulebook
    form = IdentityForm(campaign, template.name_in(book), request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            actions.rename(member, template, form.cleaned_data["name"], key_of(request))
            actions.choose_look(member, form.cleaned_data["look"])
            messages.success(request, "The name and look are saved.")
            return redirect("world", campaign.slug)
    parts = [
        (part, part.gist(book), any(book[topic.file].origin is Origin.CAMPAIGN for topic in part.topics))
        for part in template.parts
    ]
    context = {"form": form, "copying": CopyForm(member), "parts": parts, "obstacles": book.game.obstacles(book)}
    context["saved_rulebooks"] = listed_rulebooks(campaign)
    return _page(request, member, "overview", context, refused=bool(form.errors))


@for_gms("POST")
def copy(request: HttpRequest, member: Member) -> HttpResponse:
    template, source = _template(member), valid(CopyForm(member, request.POST))["setting"]
    actions.start_from(member, template, source, key_of(request))
    messages.success(request, "The world is copied, and yours to change. The one before it is saved below.")
    return go_to(request, reverse("world", args=[member.campaign.slug]))


@for_gms("GET")
def part(request: HttpRequest, member: Member, part: str) -> HttpResponse:
    parts = _template(member).parts
    place = next((place for place, each in enumerate(parts) if each.slug == part), None)
    if place is None:
        raise Http404("A world has no such part.")
    context = {
        "part": parts[place],
        "number": place + 1,
        "previous": parts[place - 1] if place else None,
        "next": next(iter(parts[place + 1 :]), None),
        "holdings": [summary_of(member.campaign.rulebook, topic) for topic in parts[place].topics],
    }
    return _page(request, member, "part", context)


@for_gms("GET")
def samples(request: HttpRequest, member: Member) -> HttpResponse:
    book, template = member.campaign.rulebook, _template(member)
    sort, typed = request.GET.get("sort", ""), request.GET.get("seed", "")[:9]
    context: dict[str, Any] = {"sorts": list(template.sorts(book)), "sort": sort, "seed": secrets.randbelow(SEEDS)}
    try:
        context["samples"] = samples_of(book, template, sort, int(typed) if typed.isdecimal() else 0)
    except Refusal as refusal:
        context["obstacles"] = [refusal.message]
    return _page(request, member, "samples", context | {"card": f"games/{book.game.slug}/card.html"})


@never_cache
@for_gms("GET", "POST")
def entry(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    """With `?row=`, changes or removes that row of an open-ended table. Without, adds one."""
    part, topic = find_topic(_template(member), table)
    if member.campaign.rulebook[topic.file].dice:
        raise Http404("A rolled table is edited as a grid.")
    shown = Entry.of(member.campaign, topic, request.GET.get("row", ""), request.POST.get("base"))
    if request.method != "POST":
        return _page(request, member, "entry", {"part": part, "entry": shown})
    asked = request.POST.get("do", "")
    typed = shown if asked == "remove" else shown.filled_from(request.POST)
    if asked == "advise":
        return render(request, "worlds/entry.html#advice", {"entry": typed})
    if asked == "take-advice":
        return _page(request, member, "entry", {"part": part, "entry": typed.advised()})
    try:
        actions.save_entry(member, shown.without_its_row() if asked == "remove" else typed, key_of(request))
    except Faulty as faulty:
        typed = replace(typed, faults=faulty.faults)
        return _page(request, member, "entry", {"part": part, "entry": typed}, refused=True)
    messages.success(request, f"“{shown.title}” is removed." if asked == "remove" else "Saved.")
    return redirect(reverse("world_part", args=[member.campaign.slug, part.slug]) + f"#{table}")


def _template(member: Member) -> Template:
    if (template := member.campaign.game.template) is None:
        raise Http404("This game has no template for a world.")
    return template


def _page(
    request: HttpRequest, member: Member, name: str, context: dict[str, Any], *, refused: bool = False
) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refused else HTTPStatus.OK
    return render(request, f"worlds/{name}.html", context | {"template": _template(member)}, status=status)
