from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django_htmx.http import HttpResponseClientRefresh

from campaigns.access import view_as
from campaigns.access.view_as import CannotView
from foundation.web.responses import in_place

ENDED = (
    "This is your own view. Only a GM can view as someone else, and only as a player or spectator who is still here."
)


class ViewAsMiddleware:
    """Serves `/as/<uid>/c/…` with the ordinary views. The guard on each swaps the GM's seat for that member's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        uid, path = view_as.split(request.path_info)
        if uid and path.startswith("/c/"):
            request.path_info = path
            with view_as.links_viewed_as(uid):
                return self.get_response(request)
        if uid and is_valid_path(path):  # Pages outside a campaign have no view-as mode.
            return HttpResponseRedirect(_ordinary_address(request), preserve_request=True)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, CannotView):
            return None
        if in_place(request):
            return HttpResponseClientRefresh()
        messages.info(request, ENDED)
        if request.method == "POST":
            return HttpResponseRedirect("/")
        return HttpResponseRedirect(_ordinary_address(request))


def _ordinary_address(request: HttpRequest) -> str:
    return view_as.split(request.get_full_path())[1]
