"""The form stays on the page and is sent again for each step, so nothing is stored until the GM confirms."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.forms import valid
from campaigns.log.keys import key_of
from campaigns.members.access import for_gms
from campaigns.members.marks import takes_marks
from campaigns.members.models import Member
from campaigns.methods import require_safe_or_POST
from campaigns.responses import go_to
from play.random_tables import actions
from play.random_tables.forms import ImportForm
from play.random_tables.listing import Listing, missing_calls
from play.random_tables.models import RandomTable
from play.random_tables.seen import find, uids_by_key
from rules.random_tables.drafts import Draft, Reading, settle
from rules.random_tables.reading import MOST_BYTES, read_file, read_text
from rules.random_tables.table import Table
from rules.refusal import Refusal

PAGE = "play/random_tables/import.html"


@require_safe_or_POST
@for_gms
@takes_marks("pasted")
def bring(request: HttpRequest, member: Member, uid: str = "") -> HttpResponse:
    """With a uid, the rows replace that table's, and whatever links to it still does."""
    stored = find(member, uid) if uid else RandomTable(campaign=member.campaign)
    if request.method != "POST":
        return render(request, PAGE, {"uid": uid, "name": stored.name, "most_megabytes": MOST_BYTES // 1_000_000})
    reading = _reading(member, stored, valid(ImportForm(request.POST, request.FILES)))
    table, uids = reading.table, uids_by_key(member)
    if request.POST.get("confirmed") == _digest(table):
        key = key_of(request)
        made = actions.replace_rows(member, uid, table, key) if uid else actions.create(member, table, key)
        messages.success(request, f"“{made.name}” is imported. Only GMs can see it.")
        return go_to(request, made)
    actions.check(stored, table)
    listing = Listing(table, uids, [*reading.remarks, *missing_calls(table, uids)], request.POST.get("page"))
    context = {"uid": uid, "listing": listing, "digest": _digest(table), "changed": "confirmed" in request.POST}
    return render(request, f"{PAGE}#preview", context)


def _reading(member: Member, stored: RandomTable, sent: dict[str, Any]) -> Reading:
    draft = _draft(sent)
    draft.name = sent["name"] or stored.name or draft.name
    if sent["dice"]:
        draft.dice, draft.weighted = sent["dice"], False
        draft.remarks = [remark for remark in draft.remarks if "was assumed" not in remark.text]
    reading = settle(draft)
    if sent["name"] or stored.name:
        return reading
    name = actions.free_name(member, reading.table.name or "Untitled table")
    return replace(reading, table=replace(reading.table, name=name))


def _draft(sent: dict[str, Any]) -> Draft:
    upload, pasted = sent["upload"], sent["pasted"].strip() and sent["pasted"]
    if upload and pasted:
        raise Refusal("Paste a table or choose a file, but not both.")
    if not (upload or pasted):
        raise Refusal("Paste a table, or choose a file.", field="pasted")
    return read_file(upload.read(MOST_BYTES + 1), upload.name) if upload else read_text(pasted)


def _digest(table: Table) -> str:
    """So that what is confirmed is what was previewed. The name may still be changed."""
    return sha256(repr(replace(table, name="")).encode()).hexdigest()
