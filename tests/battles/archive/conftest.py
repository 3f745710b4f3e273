import pytest

from battles import games
from tests.support import ambush
from tests.support.secrecy.ambush import begin


@pytest.fixture
def hunt(cast, monkeypatch):
    """Ada's Harrier against Kor's hidden Ghost, under way."""
    monkeypatch.setitem(games.GAMES, "ambush", ambush.GAME)
    return begin(cast)
