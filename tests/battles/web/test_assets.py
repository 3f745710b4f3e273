"""A first visit needs few round trips."""

import re

from django.conf import settings

from battles.web import assets


def test_one_stylesheet_holds_them_all_and_is_kept_for_good(client, db):
    (address,) = re.findall(r'rel="stylesheet" href="([^"]+)"', client.get("/rules/").text)
    response = client.get(address)
    places = [response.text.index(assets.static_text(name)) for name in settings.STYLESHEETS]
    assert places == sorted(places)
    assert "immutable" in response["Cache-Control"]
    assert "Cookie" not in response.get("Vary", "")
    assert client.get("/styles/0123456789.css").status_code == 404


def test_a_script_names_what_its_imports_import_but_not_what_it_may_never_need():
    hinted = re.findall(r'modulepreload" href="[^"]*/([\w-]+)\.js"', assets.script("site.js"))
    assert {"drafts", "draft-sync", "requests"} <= set(hinted)
    assert "push" not in hinted
    assert len(hinted) == len(set(hinted))
