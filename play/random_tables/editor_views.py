"""The editor, which holds one page of a table's rows at a time."""

from dataclasses import replace
from http import HTTPStatus

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access.guards import for_gms
from campaigns.access.marks import takes_marks
from campaigns.core.members import Member
from foundation.web.keys import key_of
from foundation.web.responses import go_to
from lore.wiki.disclosure import WouldDisclose
from lore.wiki.writing_views import ask_about
from play.random_tables.actions import editing
from play.random_tables.forms import Edit
from play.random_tables.listing import REMARKS_LISTED, ROWS_A_PAGE, missing_calls
from play.random_tables.models import RandomTable
from play.random_tables.visibility import find, uids_by_key
from rules.dice import percent
from rules.random_tables.table import RollableTable
from rules.random_tables.totals import Totals
from rules.random_tables.writing import label_of, with_weights
from rules.refusal import Clash, Refusal

EDITOR = "play/random_tables/editor.html"
BLANK_ROWS = 6


@for_gms("GET", "POST")
@takes_marks("text", "note")
def new(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, EDITOR, {"rows": [("", "")] * BLANK_ROWS, "start": 0, "stop": 0})
    return _onward(request, editing.create(member, Edit(request.POST).applied(None).table, key_of(request)))


@never_cache
@for_gms("GET", "POST")
@takes_marks("text", "note")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method != "POST":
        return _opened(request, find(member, uid))
    typed, consent = Edit(request.POST), request.POST.get("consent", "")

    def edited(table: RollableTable) -> RollableTable:
        table = typed.applied(table).table
        if "switch" not in request.POST:
            return table
        return replace(table, weighted=False) if table.weighted else with_weights(table)

    try:
        return _onward(request, editing.change(member, uid, typed.sent["revision"], edited, consent))
    except WouldDisclose as opening:
        return ask_about(request, opening)
    except Clash as clash:
        context = {"revision": clash.current, "overtaken": True, "uid": uid}
        return render(request, f"{EDITOR}#revision", context, status=HTTPStatus.CONFLICT)


@for_gms("POST")
@takes_marks("text", "note")
def outlook(request: HttpRequest, member: Member) -> HttpResponse:
    """The chances and warnings that the editor's rows would have. Nothing is saved."""
    table = find(member, uid).table if (uid := request.POST.get("uid")) else None
    try:
        typed = Edit(request.POST)
        reading = typed.applied(table)
    except Refusal as refusal:
        is_blank = not any([*request.POST.getlist("label"), *request.POST.getlist("text")])
        return render(request, f"{EDITOR}#outlook", {"remarks": [] if is_blank else [refusal.message]})
    rows, totals = reading.table.rows, Totals.of(reading.table.dice)
    placed = (rows[at] if at is not None and at < len(rows) else None for at in typed.places)
    chances = [percent(totals.chance(row.low, row.high)) if row else "" for row in placed]
    remarks = [*reading.remarks, *missing_calls(reading.table, uids_by_key(member))]
    return render(request, f"{EDITOR}#outlook", {"chances": chances, "remarks": remarks[:REMARKS_LISTED]})


def _opened(request: HttpRequest, stored: RandomTable) -> HttpResponse:
    page = Paginator(stored.table.rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "uid": stored.uid,
        "table": stored.table,
        "revision": stored.revision,
        "page": page,
        "rows": [(label_of(row, stored.table), row.text) for row in page],
        "start": page.start_index() - 1,
        "stop": page.end_index(),
    }
    return render(request, EDITOR, context)


def _onward(request: HttpRequest, stored: RandomTable) -> HttpResponse:
    messages.success(request, f"“{stored.name}” is saved.")
    editor = reverse("random_table_edit", args=[stored.campaign.slug, stored.uid])
    if (page := request.POST.get("turn") or request.POST.get("switch", "")).isascii() and page.isdigit():
        return go_to(request, f"{editor}?page={page}")
    return go_to(request, stored)
