"""docker-compose.yml, as Compose itself reads it. tests/faults runs its commands and health checks."""

import re

from tests.support.running import ROOT, compose_config, composed


def test_it_will_not_start_until_a_password_is_chosen():
    done = compose_config()
    assert done.returncode != 0
    assert "set POSTGRES_PASSWORD in .env" in done.stderr


def test_every_service_is_checked_and_restarted_and_only_the_web_is_reachable():
    services = composed()
    assert set(services) == {"web", "worker", "slow-worker", "trials-worker", "beat", "postgres", "redis"}
    assert all(service["healthcheck"]["test"] and service["restart"] for service in services.values())
    assert [name for name, service in services.items() if service.get("ports")] == ["web"]
    assert "127.0.0.1" in str(services["web"]["ports"])
    assert {name for name, service in services.items() if not service.get("volumes")} == {"redis"}

    settings = services["web"]["environment"]
    assert (settings["SECRET_KEY"], settings["SPACEWARS_URL"]) == ("", "http://127.0.0.1:8000")
    documented = set(re.findall(r"`([A-Z_]+)`", (ROOT / "docs/hosting.md").read_text()))
    read = set(re.findall(r'(?:env|number|choice)\("([A-Z_]+)"', (ROOT / "spacewars/settings.py").read_text()))
    assert read | set(settings) <= documented
    assert read - set(settings) == {"SPACEWARS_DEBUG"}


def test_the_image_does_not_run_as_root():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("FROM ")[2]
    assert re.findall(r"^USER (.*)", last_stage, re.MULTILINE) == ["spacewars"]
