"""The pages on which a GM replaces a table."""

from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from campaigns.houserules.actions import restoring, saving
from campaigns.houserules.editor import Editor, grid_sent
from campaigns.houserules.joint_restores import joint_restore_for
from campaigns.houserules.proposals import Proposal, opened, reviewed
from campaigns.houserules.queries import file_named, listed_tables, table_at, table_for, versions_of
from foundation.web.keys import key_of
from foundation.web.responses import attachment, go_to, in_place, render_live
from rules.grids.columns import Column, columns_of
from rules.grids.files import text_for
from rules.grids.grid import Fault, csv_of
from rules.grids.pasting import paste
from rules.grids.spreadsheets import MOST_BYTES
from rules.refusal import Refusal
from rules.worlds import Part


@for_members("GET")
def tables(request: HttpRequest, member: Member) -> HttpResponse:
    listed = listed_tables(member)
    context: dict[str, Any] = {"tables": listed, "any_replaced": any(each.version for each in listed)}
    if member.is_gm:
        context["saved_rulebooks"] = restoring.listed_rulebooks(member.campaign)
    return render_live(request, "houserules/tables.html", "tables", context)


@for_members("GET")
def download(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    file = file_named(member.campaign, table)
    data = csv_of(member.campaign.rulebook, file, table_for(member, file))
    return attachment(data, f"{member.campaign.slug}-{table}.csv", "text/csv")


@never_cache
@for_gms("GET")
def edit(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    """With `?version=`, previews going back to that one, or to the default."""
    campaign, file = member.campaign, file_named(member.campaign, table)
    if "version" not in request.GET:
        return _page(request, member, opened(campaign, file))
    uid = request.GET["version"]
    proposal = reviewed(campaign, opened(campaign, file, table_at(campaign, file, uid)))
    if proposal.faults and (together := joint_restore_for(campaign, file, uid)):
        return _page(request, member, opened(campaign, file), together=together, version=uid)
    return _page(request, member, proposal)


@for_gms("POST")
def revise(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    """Back from the preview to the grid."""
    return _page(request, member, _typed(request, member, table))


@for_gms("POST")
def preview(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    typed, notes = _typed(request, member, table), []
    try:
        columns = columns_of(member.campaign.rulebook, typed.file)
        text, left_out = _text_brought(request, columns)
        if text:
            pasted = paste(typed.grid, columns, text, adding=request.POST.get("mode") == "add")
            typed, notes = replace(typed, grid=pasted.grid), [*left_out, *pasted.notes]
    except Refusal as refusal:
        return _page(request, member, typed, paste_fault=refusal.message)
    return _page(request, member, reviewed(member.campaign, typed), notes=notes)


@for_gms("POST")
def save(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    proposal = reviewed(member.campaign, _typed(request, member, table))
    if proposal.table is None or (proposal.overtaken and proposal.difference):
        return _page(request, member, proposal)
    try:
        saving.save(member, proposal, key_of(request))
    except Refusal as refusal:
        return _page(request, member, replace(proposal, table=None, faults=[Fault(refusal.message)]))
    return _to_the_list(request, member, f"“{proposal.table.title}” is saved.")


@for_gms("POST")
def restore_defaults(request: HttpRequest, member: Member) -> HttpResponse:
    restoring.restore_defaults(member, key_of(request))
    return _to_the_list(request, member, "Every table is back to its default.")


@for_gms("POST")
def restore_together(request: HttpRequest, member: Member, table: str) -> HttpResponse:
    together = joint_restore_for(member.campaign, file_named(member.campaign, table), request.POST.get("version", ""))
    if together is None:
        raise Refusal("That version no longer fits the other tables. Reload the page to see why.")
    restoring.restore_together(member, replace(together, stamp=request.POST.get("stamp", "")), key_of(request))
    return _to_the_list(request, member, f"“{together.title}” is back, with the tables that go with it.")


@for_gms("POST")
def restore_rulebook(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    restoring.restore_rulebook(member, uid, key_of(request))
    messages.success(request, "Everything is back as it was then.")
    return go_to(
        request, reverse("world" if member.campaign.game.template else "house_rules", args=[member.campaign.slug])
    )


def _typed(request: HttpRequest, member: Member, table: str) -> Proposal:
    file = file_named(member.campaign, table)
    grid = grid_sent(request.POST, columns_of(member.campaign.rulebook, file))
    return Proposal(file, grid, request.POST.get("base", ""))


def _text_brought(request: HttpRequest, columns: Sequence[Column]) -> tuple[str, list[str]]:
    pasted, upload = request.POST.get("pasted", ""), request.FILES.get("upload")
    if upload and pasted.strip():
        raise Refusal("Paste rows or choose a file, but not both.")
    if upload is None:
        return pasted if pasted.strip() else "", []
    text, notes = text_for(columns, upload.read(MOST_BYTES + 1))
    if not text.strip():
        raise Refusal("That file is empty.")
    return text, notes


def _page(request: HttpRequest, member: Member, proposal: Proposal, **context: Any) -> HttpResponse:
    campaign = member.campaign
    context |= {
        "proposal": proposal,
        "editor": Editor(campaign.rulebook, proposal),
        "part": _part_asked(request, member),
        "way_back": _way_back(request, member),
        "previewing": proposal.table is not None,
    }
    context["versions"] = versions_of(campaign, proposal.file).select_related("author").defer("stored")
    refused = request.method == "POST" and (proposal.faults or "paste_fault" in context)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refused else HTTPStatus.OK
    return render(request, "houserules/table.html" + ("#editor" if in_place(request) else ""), context, status=status)


def _to_the_list(request: HttpRequest, member: Member, message: str) -> HttpResponse:
    messages.success(request, message)
    return go_to(request, _way_back(request, member))


def _part_asked(request: HttpRequest, member: Member) -> Part | None:
    """The page of the world designer that the GM came from."""
    template, slug = member.campaign.game.template, request.POST.get("part") or request.GET.get("part")
    return next((part for part in template.parts if part.slug == slug), None) if template else None


def _way_back(request: HttpRequest, member: Member) -> str:
    if part := _part_asked(request, member):
        return reverse("world_part", args=[member.campaign.slug, part.slug])
    return reverse("house_rules", args=[member.campaign.slug])
