"""The API's reference page, drawn from its OpenAPI document so that the two cannot disagree."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import format_html, format_html_join
from django.views.decorators.http import require_safe

from battles.api.v1 import api

Node = Mapping[str, Any]


@dataclass(frozen=True)
class Member:
    name: str
    shape: str
    about: str


@dataclass(frozen=True, kw_only=True)
class Route:
    name: str
    method: str
    path: str
    about: str
    members: list[Member]


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    document = api.document
    routes = [_route(path, *operation) for path, methods in document["paths"].items() for operation in methods.items()]
    shapes = {
        name: [Member(field, _shape(node), node.get("description", "")) for field, node in shape["properties"].items()]
        for name, shape in sorted(document["components"]["schemas"].items())
    }
    context = {"info": document["info"], "routes": routes, "shapes": shapes, "site": settings.SITE_URL}
    return render(request, "api/reference.html", context)


def _route(path: str, method: str, operation: Node) -> Route:
    members = [
        Member(
            parameter["name"],
            format_html("{}, in the {}", _shape(parameter["schema"]), parameter["in"]),
            parameter.get("description", ""),
        )
        for parameter in operation["parameters"]
        if parameter["in"] != "path"
    ]
    if body := operation.get("requestBody"):
        members.append(Member("body", _content(body), ""))
    answers = operation["responses"]
    failures = ", ".join(str(status) for status in sorted(answers) if status >= 400)
    members += [Member(str(status), _content(answers[status]), "") for status in sorted(answers) if status < 400]
    members.append(Member(failures, _content(answers[401]), ""))
    name, about = operation["summary"].capitalize(), operation["description"]
    return Route(name=name, method=method.upper(), path=path, about=about, members=members)


def _content(message: Node) -> str:
    return _shape(message["content"]["application/json"]["schema"]) if "content" in message else "a file"


def _shape(node: Node) -> str:
    if "$ref" in node:
        return format_html('<a href="#{0}">{0}</a>', node["$ref"].rpartition("/")[2])
    if "anyOf" in node:
        return format_html_join(" or ", "{}", ((_shape(choice),) for choice in node["anyOf"]))
    if "items" in node:
        return format_html("list of {}", _shape(node["items"]))
    return " | ".join(node.get("enum", ())) or node.get("format") or node.get("type", "anything")
