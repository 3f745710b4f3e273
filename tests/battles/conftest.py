import pytest

from battles import games
from tests.support import ambush
from tests.support.secrecy.ambush import begin


@pytest.fixture
def ambush_is_registered(monkeypatch):
    monkeypatch.setitem(games.GAMES, "ambush", ambush.GAME)


@pytest.fixture
def hunt(cast, ambush_is_registered):
    """Ada's Harrier against Kor's hidden Ghost, under way."""
    return begin(cast)
