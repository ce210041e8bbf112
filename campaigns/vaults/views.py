from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.jobs.actions import start
from campaigns.jobs.models import State
from campaigns.jobs.views import find_job
from campaigns.log.keys import key_of
from campaigns.members.access import for_gms, for_members
from campaigns.members.models import Member
from campaigns.methods import require_safe_or_POST
from campaigns.responses import go_to
from campaigns.uploads.received import key_with_zip, zip_in
from campaigns.vaults import importing
from campaigns.vaults.exporting import ExportNotes
from campaigns.vaults.vault import MOST_BYTES, MOST_NOTES


@require_safe_or_POST
@for_gms
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        return go_to(request, importing.preview(member, zip_in(request, "upload"), key_with_zip(request)))
    limits = {"most_notes": MOST_NOTES, "most_bytes": MOST_BYTES}
    return render(request, "vaults/import.html", limits)


@require_POST
@for_gms
def confirm(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    job = find_job(request, uid).job
    if (job.kind, job.state, job.member_id) != (importing.PreviewNotes.name, State.DONE, member.pk):
        raise Http404
    return go_to(request, importing.confirm(member, job, skip_clashes=request.POST.get("clashes") == "skip"))


@require_POST
@for_members
def export(request: HttpRequest, member: Member) -> HttpResponse:
    return go_to(request, start(ExportNotes, member, key=key_of(request)))
