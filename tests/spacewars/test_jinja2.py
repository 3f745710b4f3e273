"""What every template can count on."""

import pytest
from django.conf import settings
from django.template import engines
from jinja2 import UndefinedError

TEMPLATES = settings.TEMPLATES[0]["DIRS"][0]


def render(source, **context):
    return engines["jinja2"].from_string(source).render(context)


def test_text_is_escaped():
    assert render("{{ name }} {{ name|linebreaks }}", name="<b>") == "&lt;b&gt; <p>&lt;b&gt;</p>"


@pytest.mark.parametrize("source", ["{{ nmae }}", "{% if post.txet %}{% endif %}", "{{ post.text.txet }}"])
def test_an_unknown_name_is_an_error(source):
    with pytest.raises(UndefinedError):
        render(source, post={"text": "Hail."})


def test_a_part_of_nothing_is_empty():
    assert render("{{ post.words.text }}{% if not post.words %}none{% endif %}", post=None) == "none"


def test_every_template_compiles_includes_nothing_and_has_short_lines():
    paths = sorted(TEMPLATES.rglob("*.*"))
    assert paths
    for path in paths:
        source = path.read_text(encoding="utf-8")
        engines["jinja2"].get_template(str(path.relative_to(TEMPLATES)))
        assert "{% include" not in source, f"{path}: use a macro, which names what it needs"
        assert max(map(len, source.splitlines())) <= 120, path
