"""`spacewars serve`, from a wheel, as a real process. tests/faults has it at work."""

import json
import re
import socket
import subprocess
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import httpx
import pytest
from django.conf import settings
from hatchling.builders.wheel import WheelBuilder

from spacewars.server.web import IDLE_SECONDS
from tests.support import services
from tests.support.crowd import get
from tests.support.running import BIN, ROOT, Site, family, interrupt
from tests.support.services import listens

PACKAGES = ("spacewars", "battles", "ships", "ground")
PAGES = {
    "/rules/power/": "Each emitter fires once a turn",
    "/rules/ground/": "G14",
    "/shipyard/": "Frigate",
    "/healthz?only=database": "true",
}


def sources(folder):
    files = (path for path in (ROOT / folder).rglob("*") if path.is_file())
    return {str(path.relative_to(ROOT)) for path in files if path.suffix != ".pyc" and not path.name.startswith(".")}


def test_the_wheel_holds_everything_and_serves_from_nothing(tmp_path):
    installed = tmp_path / "installed"
    with zipfile.ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
        wheel.extractall(installed)
    moved = {f"spacewars/{name}" for name in sources("static") | sources("templates")}
    assert names == moved.union(*map(sources, PACKAGES))
    with (installed / "spacewars/static/css/base.css").open("a") as css:
        css.write(".the-wheels { color: red }")

    site = Site(tmp_path, PYTHONPATH=str(installed), SPACEWARS_LOG="info")
    with site.serving("--processes", "2") as server:
        home = get(site.url).text
        static_url = re.search(r'"(/static/\w+/)js/site.js"', home)[1]
        assert static_url != settings.STATIC_URL
        styles = get(site.url + re.search(r'"(/styles/\w+.css)"', home)[1])
        assert ".the-wheels" in styles.text
        assert "immutable" in styles.headers["Cache-Control"]
        assert "body" in get(f"{site.url}{static_url}admin/css/base.css").text
        assert [path for path, words in PAGES.items() if words not in get(site.url + path).text] == []
        missing = get(f"{site.url}/nowhere/")
        assert (missing.status_code, "DEBUG" in missing.text) == (404, False)
        assert (site.data / "secret-key").stat().st_mode & 0o077 == 0
        assert get(site.first_run_link).headers["Location"] == "/accounts/signup/"
        assert interrupt(server) == 0
    assert "Traceback" not in site.output
    assert "GET /accounts/first-run/***/ 302" in site.output
    assert not listens(site.port)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "Address already in use"),
        ({"PORT": "eighty"}, "a port is a number"),
        ({"PORT": str(services.free_port()), "SPACEWARS_URL": "wars.example.org"}, "SPACEWARS_URL should look like"),
        ({"PORT": str(services.free_port()), "SPACEWARS_DATA": "/dev/null/data"}, "cannot be made"),
    ],
    ids=["busy port", "bad port", "bad address", "bad folder"],
)
def test_what_stops_it_starting_is_named(tmp_path, settings, words):
    site = Site(tmp_path, **settings)
    with socket.create_server(("127.0.0.1", site.port)):
        done = site.command("serve")
    assert done.returncode != 0
    assert words in done.stderr
    assert "Traceback" not in done.stderr


def test_djangos_deployment_check_finds_nothing_behind_a_tls_proxy_unless_it_is_not_counted(tmp_path):
    site = Site(tmp_path, SPACEWARS_URL="https://wars.example.org")
    command = [BIN / "django-admin", "check", "--deploy", "--fail-level=WARNING", "--settings=spacewars.settings"]
    done = subprocess.run(command, env=site.env, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "System check identified no issues (2 silenced).\n"), done.stderr
    done = subprocess.run(command, env=site.env | {"SPACEWARS_PROXIES": "0"}, capture_output=True, text=True)
    assert (done.returncode, "spacewars.W001" in done.stderr) == (1, True)


def test_on_the_defaults_strangers_are_told_apart_chunks_are_read_and_the_image_finds_its_port(tmp_path, db):
    site = Site(tmp_path)
    site.copy_test_database()
    with site.serving(), httpx.Client(base_url=site.url, trust_env=False) as client:
        client.get("/accounts/login/")

        def guess(address, number):
            form = {"login": f"user{number}", "password": "x", "csrfmiddlewaretoken": client.cookies["csrftoken"]}
            headers = {"X-Forwarded-For": address, "Content-Type": "application/x-www-form-urlencoded"}
            return client.post("/accounts/login/", content=iter([urlencode(form).encode()]), headers=headers).text

        assert "Too many failed" in [guess("192.0.2.1", number) for number in range(11)][-1]
        assert "are not correct" in guess("192.0.2.2", 99)
        check = json.loads(re.search(r'CMD (\["python".*)', (ROOT / "Dockerfile").read_text())[1])
        services.eventually(lambda: not subprocess.run([BIN / check[0], *check[1:]], env=site.env).returncode, 60, 1)


def test_the_web_process_outlives_its_idle_threads(tmp_path, db):
    site = Site(tmp_path)
    site.copy_test_database()
    with site.serving("--no-jobs") as server, ThreadPoolExecutor(16) as pool:

        def burst():
            assert {answer.status_code for answer in pool.map(get, [f"{site.url}/"] * 48)} == {200}
            return family(server.pid)

        processes = burst()
        time.sleep(IDLE_SECONDS + 3)
        assert burst() == processes
    assert "Unexpected exit" not in site.output


def test_celery_refuses_a_redis_whose_certificate_it_does_not_trust(tmp_path):
    program, port = services.needed(services.find_redis(), "Redis"), services.free_port()
    certificate, key = tmp_path / "certificate", tmp_path / "key"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    making = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    subprocess.run([*making, *subject], check=True, capture_output=True)
    tls = ["--tls-port", str(port), "--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]

    def connect(url):
        code = "from spacewars.celery import app; app.connection().ensure_connection(max_retries=0)"
        env = Site(tmp_path, REDIS_URL=url).env
        return subprocess.run([BIN / "python", "-c", code], env=env, capture_output=True, text=True)

    command = [program, "--port", "0", "--bind", "127.0.0.1", "--save", "", *tls]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as redis:
        try:
            services.eventually(lambda: listens(port))
            assert "CERTIFICATE_VERIFY_FAILED" in connect(f"rediss://localhost:{port}/0").stderr
            assert connect(f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}").returncode == 0
            assert "mismatch" in connect(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}").stderr
        finally:
            redis.kill()
