from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from campaigns.jobs import start_for
from foundation.jobs.models import State
from foundation.jobs.views import find_job
from foundation.uploads.received import key_with_zip, zip_in
from foundation.web.keys import key_of
from foundation.web.responses import go_to
from lore.vaults import actions
from lore.vaults.exporting import ExportNotes
from lore.vaults.vault import MOST_BYTES, MOST_NOTES


@for_gms("GET", "POST")
def upload(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        return go_to(request, actions.preview(member, zip_in(request, "upload"), key_with_zip(request)))
    limits = {"most_notes": MOST_NOTES, "most_bytes": MOST_BYTES}
    return render(request, "vaults/import.html", limits)


@for_gms("POST")
def confirm(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    job = find_job(request, uid).job
    if (job.kind, job.state, job.arguments.get("member")) != (actions.PreviewNotes.name, State.DONE, member.pk):
        raise Http404
    skip_clashes, open_unstated = request.POST.get("clashes") == "skip", request.POST.get("facts") == "open"
    return go_to(request, actions.confirm(member, job, skip_clashes=skip_clashes, open_unstated=open_unstated))


@for_members("POST")
def export(request: HttpRequest, member: Member) -> HttpResponse:
    return go_to(request, start_for(ExportNotes, member, key=key_of(request)))
