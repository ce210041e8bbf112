"""The reference, drawn from the OpenAPI schema. The usual viewers need scripts that the content policy forbids."""

import json
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from foundation.rates.allowances import API_REQUESTS, ROLLS
from foundation.web.links import site_url
from tablekeep.api.v1 import schema

Node = dict[str, Any]
LIMITS = {"minimum": "from {}", "maximum": "up to {}", "maxLength": "up to {} characters", "maxItems": "up to {} items"}
_markdown = MarkdownIt("commonmark", {"html": False})


@dataclass(frozen=True)
class Fact:
    name: str
    type: SafeString
    about: SafeString
    notes: str


@dataclass(frozen=True)
class Call:
    id: str
    topic: str
    title: str
    method: str
    path: str
    about: SafeString
    parameters: list[Fact]
    body: list[Fact]
    answers: list[tuple[int, SafeString]]
    failures: list[int]
    example: str


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(schema() | {"servers": [{"url": site_url(request)}]}, json_dumps_params={"indent": 2})


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    site, paths = site_url(request), schema()["paths"]
    calls = [_call(site, method, path, it) for path, methods in paths.items() for method, it in methods.items()]
    shapes = [(name, _facts(shape)) for name, shape in sorted(_shapes().items()) if _is_linked(name)]
    context = {"info": schema()["info"], "calls": calls, "shapes": shapes, "site": site, "rates": (API_REQUESTS, ROLLS)}
    return render(request, "api/reference.html", context)


def _shapes() -> dict[str, Node]:
    shapes: dict[str, Node] = schema()["components"]["schemas"]
    return shapes


def _is_linked(name: str) -> bool:
    """Choices are spelt out where they are used, and so are the parameters of a query."""
    return "properties" in _shapes()[name] and "limit" not in _shapes()[name]["properties"]


def _resolved(node: Node) -> Node:
    return _shapes()[node["$ref"].rpartition("/")[2]] if "$ref" in node else node


def _json_of(message: Node) -> Node:
    node: Node = message["content"]["application/json"]["schema"]
    return node


def _call(site: str, method: str, path: str, operation: Node) -> Call:
    body, responses = _json_of(operation["requestBody"]) if "requestBody" in operation else {}, operation["responses"]
    return Call(
        id=operation["operationId"],
        topic=operation["tags"][0],
        title=operation["summary"].capitalize(),
        method=method.upper(),
        path=path,
        about=mark_safe(_markdown.render(operation["description"])),
        parameters=[_fact(it["name"], it["schema"], f"in the {it['in']}") for it in operation["parameters"]],
        body=_facts(_resolved(body), sent=True),
        answers=[(status, _type(_json_of(answer))) for status, answer in responses.items() if status < 300],
        failures=[status for status in responses if status >= 300],
        example=_curl(method.upper(), site + path, body),
    )


def _facts(shape: Node, *, sent: bool = False) -> list[Fact]:
    required = shape.get("required", []) if sent else []
    properties = shape.get("properties", {})
    return [_fact(name, node, "required" if name in required else "") for name, node in properties.items()]


def _fact(name: str, node: Node, note: str) -> Fact:
    limits = [words.format(node[key]) for key, words in LIMITS.items() if key in node]
    default = f"{node['default']} by default" if node.get("default") else ""
    about = mark_safe(_markdown.renderInline(node.get("description", "")))
    return Fact(name, _type(node), about, ", ".join(filter(None, [note, *limits, default])))


def _type(node: Node) -> SafeString:
    if "properties" in _resolved(node):
        return format_html('<a href="#shape-{0}">{0}</a>', node["$ref"].rpartition("/")[2])
    match _resolved(node):
        case {"enum": choices}:
            return format_html_join(" ", "<code>{}</code>", ([choice] for choice in choices))
        case {"anyOf": forms}:
            return format_html_join(" or ", "{}", ([_type(form)] for form in forms))
        case {"type": "array", "items": item}:
            return format_html("list of {}", _type(item))
        case {"format": name} | {"type": name}:
            return format_html("{}", name)
    return format_html("{}", "any")


def _curl(method: str, address: str, body: Node) -> str:
    lines = [f"curl {'' if method == 'GET' else f'-X {method} '}{address}", '-H "Authorization: Bearer $TOKEN"']
    if body:
        lines += ['-H "Content-Type: application/json"', f"-d '{json.dumps(_example(body), ensure_ascii=False)}'"]
    return " \\\n  ".join(lines)


def _example(node: Node) -> Any:
    match _resolved(node):
        case {"examples": [first, *_]}:
            return first
        case {"properties": properties, "required": required}:
            return {name: _example(properties[name]) for name in required}
    return [_example(node["items"])]
