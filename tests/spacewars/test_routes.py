"""Every route, by GET and POST, as every kind of visitor."""

from functools import lru_cache

import pytest
from django.db import connection
from django.urls import get_resolver, reverse

from spacewars.accounts.models import User
from tests.support.cast import signed_in
from tests.support.pages import Page, all_rows, without_tokens
from tests.support.routes import ROUTES
from tests.support.routes.route import AUDIENCES, VISITORS
from tests.support.world import World, undone

LETTERS = {200: "o", 204: "n", 302: "r", 401: "t", 403: "x", 404: "-", 405: "m", 422: "f"}
POLICY = {
    *(f"{kind} 'none'" for kind in ("default-src", "base-uri", "frame-ancestors")),
    *(
        f"{kind} 'self'"
        for kind in ("script-src", "style-src", "img-src", "connect-src", "manifest-src", "form-action")
    ),
}
AUTOCOMPLETE = {"app_label": "battles", "model_name": "membership", "field_name": "user"}
HOSTILE = ["<script>a\x00b</script>", "9" * 30]
FIELDS = (
    "page quote cursor at_end rules scenario name copy seat next q revoke faction take leave withdraw unit focus to "
    "token character orders text about note login email username password time_zone sides factions title"
)


def as_postgresql(execute, sql, params, *more):
    """PostgreSQL fails on a NUL where SQLite does not."""
    assert not any(isinstance(value, str) and "\x00" in value for value in params or ()), sql
    return execute(sql, params, *more)


def named_routes(patterns, prefix=""):
    for pattern in patterns:
        if hasattr(pattern, "url_patterns"):
            yield from named_routes(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}", pattern


def outcome(response):
    if response.status_code == 302 and response.url.startswith(("/accounts/login/", "/admin/login/")):
        return "s"
    return LETTERS.get(response.status_code, str(response.status_code))


def faults_of(response):
    faults = [] if set(response["Content-Security-Policy"].split("; ")) == POLICY else ["a loose policy"]
    return faults + (unsafe_in(without_tokens(response)) if "html" in response.get("Content-Type", "") else [])


@lru_cache
def unsafe_in(html):
    """Most answers are the same few refusals."""
    return Page(html).unsafe()


def admin_addresses(object_id):
    for name, pattern in named_routes(get_resolver().url_patterns):
        if name.startswith("admin:") and pattern.name:
            known = {"app_label": "battles", "content_type_id": 1, "object_id": object_id, "id": object_id}
            yield reverse(name, kwargs={part: known[part] for part in pattern.pattern.regex.groupindex})


def test_the_table_knows_every_route():
    names = [name for name, _ in named_routes(get_resolver().url_patterns) if not name.startswith("admin:")]
    assert sorted(names) == sorted(ROUTES)


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_each_visitor_gets_what_the_table_says_and_no_secret(cast, private, method):
    world, faults, twins = World(cast, private), [], {}
    for name, route in ROUTES.items():
        for args, kind, missing in world.targets[route.of]:
            if private and missing is None and name not in ("home", "profile", "campaign-invite"):
                continue  # these know nothing of campaigns
            if private and kind not in ("public", "private"):
                continue  # a secret within a campaign is walked in a public one, where more could give it away
            url = reverse(name, args=args)
            for visitor, expected in zip(VISITORS, getattr(route, method), strict=True):
                response, writes = world.ask(visitor, method, url + route.query, route.data)
                found, hidden = faults_of(response), visitor not in AUDIENCES[kind]
                if hidden:
                    expected = expected if expected in "smt" else "-"
                    gone = reverse(name, args=missing)
                    if (visitor, gone) not in twins:
                        twins[visitor, gone], _ = world.ask(visitor, method, gone + route.query, route.data)
                    twin = twins[visitor, gone]
                    if without_tokens(response).replace(url, gone) != without_tokens(twin):
                        found.append("differs from a missing one")
                    if outcome(response) != outcome(twin):
                        found.append("has another status than a missing one")
                if outcome(response) != expected:
                    found.append(f"{outcome(response)} where {expected} was expected")
                if writes and expected in "-sxmt":
                    found.append(f"refused, but ran {writes[0]}")
                # An address that the visitor typed is no news to them, and an invitation names its campaign.
                shown = (response.content.decode(errors="replace") + str(response.headers)).replace(url, "")
                if name != "campaign-invite":
                    found += [f"shows {s}" for s, who in world.secrets.items() if s in shown and visitor not in who]
                faults += [f"{name} ({kind}) as {visitor}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_no_route_fails_on_hostile_values(cast):
    world, failures = World(cast), []

    for name, route in ROUTES.items():
        visitor = "stranger" if route.get.startswith("or") else "gm" if route.get[5] != "-" else "owner"
        url = reverse(name, args=world.targets[route.of][0][0])
        for value in HOSTILE:
            everything = dict.fromkeys(FIELDS.split(), value)
            with connection.execute_wrapper(as_postgresql):
                with undone():
                    responses = [world.clients[visitor].get(url, everything)]
                for data in (everything, everything | route.data) if route.data else (everything,):
                    responses.append(world.ask(visitor, "post", url, data)[0])
            failures += [(name, value) for response in responses if response.status_code >= 500 or faults_of(response)]
    assert failures == []


@pytest.mark.parametrize("number", [0, 10**30])
def test_an_impossible_id_is_not_found(cast, number):
    client = signed_in(cast.gwen)
    urls = [reverse(name, args=[number]) for name in ("campaign", "thread", "profile", "ship-classes")]
    urls += [reverse(name, args=[cast.campaign.pk, number]) for name in ("faction-edit", "member-edit")]
    assert [url for url in urls if client.get(url).status_code != 404] == []


def test_the_admin_turns_away_everyone_but_the_operator(cast):
    world = World(cast)
    before = all_rows()
    for visitor, client in world.clients.items():
        for url in admin_addresses(cast.campaign.pk):
            expected = "x" if visitor != "stranger" and url == "/admin/login/" else "s"
            for response in (client.get(url), client.post(url, {"post": "yes"})):
                assert outcome(response) == ("r" if url == "/admin/logout/" else expected), (visitor, url)
                assert faults_of(response) == []
    assert all_rows() == before


def test_the_operators_pages_obey_the_policy_and_show_no_post(cast):
    World(cast)
    client, shown = signed_in(User.objects.create_superuser("root")), 0
    for url in {"/accounts/invitations/", *admin_addresses(cast.campaign.pk), *admin_addresses(cast.ada.pk)}:
        response = client.get(url)
        shown += response.status_code == 200
        assert faults_of(response) == [], url
        assert b"whisper-secret" not in response.content
    assert shown > 15


def test_the_operators_searches_and_filters_survive_a_nul(cast):
    client = signed_in(User.objects.create_superuser("root"))
    lists = [url for url in admin_addresses(1) if url.count("/") == 4]
    asked = [(url, {name: "a\x00"}) for url in lists for name in ("q", "name", "username", "email")]
    asked += [("/admin/autocomplete/", AUTOCOMPLETE | {"term": "a\x00"})]
    with connection.execute_wrapper(as_postgresql):
        assert {client.get(url, query).status_code for url, query in asked} <= {200, 302, 400}
