"""Reading a response as a browser would."""

import re
from functools import cache
from html.parser import HTMLParser

from django.apps import apps

from battles.lib.prepared import prepared
from tests.support.cast import PASSWORD, signed_in

HTMX = {"HX-Request": "true"}


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.html = source if isinstance(source, str) else source.content.decode()
        self.tags, self._texts, self.textareas, self.scripts = [], [], {}, []
        self._inside = None
        self.feed(self.html)
        self.close()
        self.text = " ".join("".join(self._texts).split())

    def handle_starttag(self, tag, attrs):
        self._inside = tag, dict(attrs)
        self.tags.append(self._inside)

    def handle_endtag(self, tag):
        self._inside = None

    def handle_data(self, data):
        tag, attrs = self._inside or ("", {})
        if tag == "script" and data.strip():
            self.scripts.append(attrs)
        elif tag == "textarea":
            self.textareas[attrs.get("name") or attrs.get("id")] = data.removeprefix("\n")
        self._texts.append(data)

    def find(self, name, /, **wanted):
        return [attrs for tag, attrs in self.tags if tag == name and wanted.items() <= attrs.items()]

    def value(self, name):
        return self.find("input", name=name)[0]["value"]

    def form(self):
        """What the page's fields would send, left as they are."""
        data, select = dict(self.textareas), None
        for tag, attrs in self.tags:
            if tag == "select":
                select = attrs["name"]
            elif tag == "option" and (select not in data or "selected" in attrs):
                data[select] = attrs["value"]
            elif tag == "input" and "name" in attrs and "disabled" not in attrs:
                if attrs.get("type") not in ("checkbox", "radio"):
                    data[attrs["name"]] = attrs.get("value", "")
                elif "checked" in attrs:
                    data.setdefault(attrs["name"], []).append(attrs.get("value", "on"))
        return data

    def unsafe(self):
        """All that the content security policy would block."""
        found = [f"inline script {attrs}" for attrs in self.scripts if attrs.get("type") != "application/json"]
        for tag, attrs in self.tags:
            found += [f"<{tag} {name}>" for name in attrs if name == "style" or name.startswith(("on", "hx-on"))]
            found += ["<style>"] * (tag == "style")
            for name in ("src", "srcset", "action", "data", "href"):
                allowed = r"(?!javascript:|data:)" if (tag, name) == ("a", "href") else r"(?![a-z]+:|//)"
                if not re.match(allowed, attrs.get(name) or "", re.IGNORECASE):
                    found.append(f"<{tag} {name}={attrs[name]}>")
        return found


def read(user, url):
    response = signed_in(user).get(url)
    assert response.status_code == 200
    return Page(response)


def fill(client, url, **changes):
    """Open a form, change some fields and send it. None clears a tick."""
    data = Page(client.get(url)).form() | changes
    return client.post(url, {name: value for name, value in data.items() if value is not None})


def sign_in(client, name, url="/accounts/login/", password=PASSWORD):
    return fill(client, url, login=name, password=password)


def without_tokens(response):
    text = response.content.decode(errors="replace")
    return re.sub(r'(name="(?:csrfmiddlewaretoken|token)" value=")[^"]*', r"\1", text)


def all_rows():
    """Everything stored, but for sessions, budgets and the clock's heartbeat, which any visit may touch."""
    passing = ("Session", "Spending", "Heartbeat", "Permission")
    models = [model for model in apps.get_models() if model.__name__ not in passing]
    return {model.__name__: _reader_of(model)() for model in models}


@cache
def _reader_of(model):
    """The walks read every table after every route, and building the queries would be most of their work."""
    return prepared(lambda: model.objects.order_by("pk").values_list())
