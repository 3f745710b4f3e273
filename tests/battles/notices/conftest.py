import pytest

from tests.support.listeners import HookServer, MailServer


@pytest.fixture
def talk(cast):
    return cast.discussion()


@pytest.fixture
def smtp(settings):
    with MailServer(settings) as server:
        yield server


@pytest.fixture
def hooks(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HookServer(settings) as server:
        yield server
