from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.accounts import user_of
from campaigns.access.guards import for_gms
from campaigns.core.members import Member
from campaigns.jobs import start_for
from foundation.jobs.actions import start
from foundation.uploads.received import LARGEST_UPLOAD, key_with_zip, zip_in
from foundation.web.keys import key_of
from foundation.web.responses import done, go_to, require_safe_or_POST
from rules.refusal import Refusal
from tablekeep.archive import actions
from tablekeep.archive.jobs import ExportCampaign, ImportCampaign


@for_gms("GET", "POST")
def export(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        return go_to(request, start_for(ExportCampaign, member, key=key_of(request)))
    return render(request, "archive/export.html")


@require_safe_or_POST
@login_required
def import_(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "archive/import.html", {"most_bytes": LARGEST_UPLOAD})
    if (upload := zip_in(request, "archive")) is None:
        raise Refusal("Choose an archive first.", field="archive")
    return go_to(request, start(ImportCampaign, user_of(request), key=key_with_zip(request), upload=upload))


@for_gms("GET")
def empty_seats(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "archive/empty_seats.html", actions.overview(member))


@for_gms("POST")
def hand_back(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.hand_back(member, uid, request.POST.get("to", ""), key_of(request))
    return done("The seat is theirs, with its characters.")
