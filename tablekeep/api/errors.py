"""Every failure is answered in one shape."""

import logging
from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel, Field, JsonValue

from characters.sheet.paper import SheetField
from foundation.outages import outage_behind
from foundation.rates.allowances import TooFast
from rules.refusal import Clash, Refusal
from rules.text.complaints import complaint
from tablekeep.failures import MOST_TYPED

logger = logging.getLogger(__name__)


class Error(BaseModel):
    code: str = Field(description="For programs, such as `not_found`, `invalid`, `refused` or `clash`.")
    message: str = Field(description="For people. Its wording may change.")
    field: str | None = Field(None, description="The parameter, property or sheet path at fault, if there is one.")
    current: JsonValue = Field(None, description="After a clash, the value that the field holds now.")


def failing(*statuses: int) -> dict[int, Any]:
    """An operation's failures, with those that any of them may have."""
    with_a_body = {413} if 400 in statuses else set()
    return dict.fromkeys(sorted({401, 404, 422, 429, *with_a_body, *statuses}), Error)


def failure(status: int, code: str, message: str, **details: Any) -> HttpResponse:
    error = Error(code=code, message=message, **details)
    return HttpResponse(error.model_dump_json(), status=status, content_type="application/json")


def too_large() -> HttpResponse:
    message = f"That request is too large: a body may have {MOST_TYPED}."
    return failure(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)


def answer_to(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case Clash(current=SheetField() as theirs):
            return failure(HTTPStatus.CONFLICT, "clash", error.message, field=theirs.path, current=theirs.value)
        case TooFast():
            response = failure(HTTPStatus.TOO_MANY_REQUESTS, "too_fast", error.message)
            response["Retry-After"] = error.seconds
            return response
        case Refusal():
            return failure(HTTPStatus.UNPROCESSABLE_ENTITY, "refused", error.message, field=error.field or None)
        case ValidationError():
            return _invalid(error.errors[0])
        case Http404():
            return failure(HTTPStatus.NOT_FOUND, "not_found", "There is no such thing, or it is not yours to see.")
        case PermissionDenied():
            return failure(HTTPStatus.FORBIDDEN, "forbidden", str(error))
        case RequestDataTooBig() | TooManyFieldsSent() | HttpError(__cause__=RequestDataTooBig()):
            return too_large()
        case HttpError():
            return _turned_away(error)
    if outage := outage_behind(error):
        logger.error("%s: the API (%s)", outage.cause, error)
        return failure(outage.status, "unavailable", str(outage))
    logger.error("The API failed", exc_info=error)
    return failure(HTTPStatus.INTERNAL_SERVER_ERROR, "fault", "Something went wrong on the server.")


def _invalid(fault: dict[str, Any]) -> HttpResponse:
    source, *steps = fault["loc"]
    field = ".".join(map(str, steps[1:] if source == "body" else steps))  # A body's first step is its argument's name.
    message = f"{field}: {complaint(fault)}" if field else "Send a JSON object as the request's body."
    return failure(HTTPStatus.UNPROCESSABLE_ENTITY, "invalid", message, field=field or None)


def _turned_away(error: HttpError) -> HttpResponse:
    if isinstance(error, AuthenticationError):
        message = "Send a token from your account page, as “Authorization: Bearer <token>”. A revoked one is refused."
        response = failure(error.status_code, "unauthenticated", message)
        response["WWW-Authenticate"] = "Bearer"
    else:
        response = failure(error.status_code, "unreadable", f"The body cannot be read as JSON: {error.__cause__}")
    return response
