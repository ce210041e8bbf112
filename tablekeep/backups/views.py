from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.accounts import administrator_only, user_of
from campaigns.core.users import Site
from foundation.web.responses import render_live
from tablekeep.backups import routine, store
from tablekeep.backups.forms import RoutineForm


@administrator_only
def backups(request: HttpRequest) -> HttpResponse:
    site = Site.current()
    form = RoutineForm(request.POST or None, instance=Site.current())
    if form.is_valid():
        Site.record(**form.cleaned_data)
        messages.success(request, "The backup settings are saved.")
        return redirect("backups")
    context = {
        "form": form,
        "site": site,
        "folder": routine.folder_of(site),
        "trouble": routine.trouble(site),
        "job": routine.under_way(),
        "kept": _kept(site),
    }
    return render_live(request, "backups/backups.html", "state", context)


def _kept(site: Site) -> list[store.Kept]:
    folders = {routine.folder_of(site), store.default_folder()}
    return sorted((each for folder in folders for each in store.kept_in(folder)), key=lambda each: each.made_at)[::-1]


@administrator_only
@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    routine.back_up_now(user_of(request))
    return redirect("backups")


@administrator_only
@require_safe
@never_cache
def download(request: HttpRequest, name: str) -> FileResponse:
    for each in _kept(Site.current()):
        if each.path.name == name:
            return FileResponse(each.path.open("rb"), as_attachment=True)
    raise Http404
