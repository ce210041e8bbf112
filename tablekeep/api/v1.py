"""Version 1. Its names and shapes are public: add to them, and never change or remove one."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Router
from ninja.operation import Operation
from ninja.parser import Parser
from pydantic_core import from_json

from tablekeep.api import (
    appearances,
    calendar,
    campaigns,
    characters,
    errors,
    facts,
    log,
    pages,
    plots,
    rolls,
    sessions,
)
from tablekeep.api.access import PersonalToken

PREFIX = "/api/v1/"


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        # The standard library would let through NaN and half a surrogate pair, which no database can store.
        return from_json(request.body, allow_inf_nan=False)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__

    def get_operation_url_name(self, operation: Operation, router: Router) -> str:
        return f"api_{operation.view_func.__name__}"

    def on_exception(self, request: HttpRequest, exc: Any) -> HttpResponse:
        return errors.answer_to(request, exc)


api = Api(
    title="Tablekeep API",
    version="1",
    description="Read your campaigns, roll dice and edit sheets, with exactly the access that you have on the site.",
    auth=PersonalToken(),
    parser=StrictParser(),
    openapi_url=None,
)
for topic in (campaigns, characters, rolls, log, sessions, pages, facts, plots, appearances, calendar):
    api.add_router("", topic.router)


@cache
def schema() -> dict[str, Any]:
    return api.get_openapi_schema(path_prefix=PREFIX)
