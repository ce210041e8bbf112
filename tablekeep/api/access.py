"""API authentication. It accepts tokens and never cookies, so it needs no CSRF protection."""

import json
from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Path
from ninja.security import HttpBearer

from campaigns.access.guards import seat_of
from campaigns.access.marks import refuse_marks
from campaigns.core.members import Member
from campaigns.tokens.actions import present
from campaigns.tokens.models import ApiToken
from foundation.rates.allowances import API_REQUESTS

CampaignId = Annotated[str, Path(description="A campaign's `id`, which is also in the address of its pages.")]


class Request(HttpRequest):
    auth: ApiToken


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        if not (found := present(token.strip())):
            return None
        API_REQUESTS.spend(found.digest)
        if found.read_only and request.method != "GET":
            raise PermissionDenied("This token is read-only.")
        return found


def seat(request: Request, campaign: str) -> Member:
    member = seat_of(request, request.auth.user_id, campaign)
    if member.is_gm and request.method in ("POST", "PATCH") and request.body:
        refuse_marks(json.loads(request.body))
    return member
