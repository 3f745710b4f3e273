import pytest

from tests.support.war import War


@pytest.fixture
def war(cast, clock):
    return War(cast, clock)
