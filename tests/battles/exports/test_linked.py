"""A space battle and the boarding that it opened each stand alone as a file."""

import pytest

from battles.links.models import Link
from battles.models import Action, Thread
from tests.support.boarding import SPACE_GAMES, board, standoff, storm
from tests.support.cast import facts, signed_in
from tests.support.kept_exports import encoded, verified
from tests.support.played import archive, table_of, upload, whole_thread


@pytest.mark.parametrize("rules", SPACE_GAMES)
def test_both_battles_of_a_boarding_verify_and_import(cast, clock, tmp_path, capsys, rules):
    space = standoff(cast, rules)
    deck = board(cast, space)
    storm(cast, deck)
    clock.wait(minutes=1)
    assert Action.objects.filter(battle=space.pk, kind="back").count() == 1

    for thread in (deck, space):
        table = table_of(cast.ada, archive(cast, thread))
        code, said = verified(table, tmp_path, capsys)
        assert code == 0, said
        upload(signed_in(cast.gwen), cast.campaign, encoded(table))
        copy = Thread.objects.latest("pk")
        assert copy.pk > deck.pk
        assert facts(copy) == facts(thread)
        assert table["archive"]["final_hash"] in whole_thread(cast.kor, copy).text
    assert Link.objects.count() == 1
