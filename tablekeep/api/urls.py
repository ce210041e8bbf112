from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from tablekeep.api import reference
from tablekeep.api.errors import failure
from tablekeep.api.v1 import api


def _in_json(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja answers a wrong method in plain text."""

    @never_cache
    @wraps(view)
    def answer(request: HttpRequest, **parameters: Any) -> HttpResponse:
        response = view(request, **parameters)
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED:
            return response
        refusal = failure(response.status_code, "wrong_method", f"This address takes {response['Allow']}.")
        refusal["Allow"] = response["Allow"]
        return refusal

    return answer


@csrf_exempt
def unknown(request: HttpRequest, rest: str) -> HttpResponse:
    message = "The API has no such address. Its addresses end without a slash, and are listed at /api/v1/docs."
    return failure(HTTPStatus.NOT_FOUND, "not_found", message)


urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api_docs"), name="api_root"),
    path("docs", reference.docs, name="api_docs"),
    path("openapi.json", reference.openapi, name="api_schema"),
    *(
        URLPattern(each.pattern, _in_json(each.callback), name=each.name)
        for each in api.urls[0]
        if isinstance(each, URLPattern) and each.name != "api-root"
    ),
    path("<path:rest>", unknown, name="api_unknown"),
]
