from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from foundation.jobs.models import Job, State
from foundation.jobs.types import JobType, attempt_at
from foundation.web.responses import go_to


def find_job(request: HttpRequest, uid: str) -> JobType:
    """Raises 404 unless the user owns the job, is still allowed it, and it has not expired."""
    job = get_object_or_404(Job.objects.select_related("owner"), uid=uid, owner=request.user)
    kind = attempt_at(job)
    if not kind.allowed() or (job.expires_at and job.expires_at < timezone.now()):
        raise Http404
    return kind


@require_safe
@login_required
@never_cache
def progress(request: HttpRequest, uid: str) -> HttpResponse:
    kind = find_job(request, uid)
    job = kind.job
    if job.state == State.DONE and (address := kind.next_url()):
        return go_to(request, address)
    context = {"job": job, "kind": kind}
    return render(request, "jobs/progress.html" if "live" in request.GET else "jobs/job.html", context)


@require_safe
@login_required
@never_cache
def download(request: HttpRequest, uid: str) -> FileResponse:
    job = find_job(request, uid).job
    if job.state != State.DONE or not job.result_path.is_file():
        raise Http404
    return FileResponse(job.result_path.open("rb"), as_attachment=True, filename=job.result_name)
