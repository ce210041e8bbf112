"""All of a page's fetched regions in one request."""

import logging
from copy import copy
from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import resolve

from campaigns.access import view_as
from campaigns.access.guards import for_members
from campaigns.core.members import Member
from rules.refusal import Refusal

MOST_SOURCES = 12
logger = logging.getLogger(__name__)


@for_members("GET")
def regions(request: HttpRequest, member: Member) -> JsonResponse:
    """A status and some markup for each `source`, as that address would answer the same sign-in."""
    if len(sources := request.GET.getlist("source")) > MOST_SOURCES:
        raise Refusal(f"Ask for at most {MOST_SOURCES} regions at once.")
    return JsonResponse({"regions": [_answer(request, member, source) for source in sources]})


def _answer(request: HttpRequest, member: Member, source: str) -> tuple[int, str]:
    try:
        response = _fetch(request, member, source)
    except Http404:
        return HTTPStatus.NOT_FOUND, ""
    except PermissionDenied:
        return HTTPStatus.FORBIDDEN, ""
    except Refusal:
        return HTTPStatus.UNPROCESSABLE_ENTITY, ""
    except (DatabaseError, view_as.CannotView):
        raise
    except Exception:
        logger.exception("A region could not be drawn.")  # The others still can.
        return HTTPStatus.INTERNAL_SERVER_ERROR, ""
    return response.status_code, response.text if response.status_code == HTTPStatus.OK else ""


def _fetch(request: HttpRequest, member: Member, source: str) -> HttpResponse:
    path, _, query = source.partition("?")
    if not path.startswith(member.campaign.get_absolute_url()):
        raise Http404
    inner = copy(request)
    inner.path, inner.path_info, inner.GET = path, view_as.split(path)[1], QueryDict(query)
    inner.resolver_match = match = resolve(inner.path_info)
    if match.func is regions or "GET" in getattr(match.func, "rates", ()):  # No middleware counts these.
        raise Http404
    response = match.func(inner, **match.kwargs)
    if not (isinstance(response, HttpResponse) and response.get("Content-Type", "").startswith("text/html")):
        raise Http404
    return response
