"""A mangled export is refused, or makes an archive that opens and exports. Its forger has mended the chain."""

from contextlib import suppress

import pytest

from battles.engine.errors import FormatError
from battles.exports.formats import FORMATS
from spacewars.commands.referee import RULE_SETS
from tests.support.cast import signed_in
from tests.support.kept_exports import kept, rechained
from tests.support.mangling import mangled_tables, outcomes
from tests.support.played import exported, imported


def forged(table):
    with suppress(FormatError, LookupError, TypeError, AttributeError):
        return rechained(table)
    return table


def as_story(table):
    """With nothing left that the rules or the chain could check."""
    table["archive"] |= {"secret": "", "final_hash": "", "story_only": True}
    return table


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_mangled_export_is_refused_or_opens(cast, rules):
    client = signed_in(cast.gwen)

    def open_it(data):
        thread = imported(data, cast.campaign)
        for page in (1, 2):
            assert client.get(thread.get_absolute_url(), {"page": page}).status_code in (200, 404)
        for key in FORMATS:
            exported(cast.gwen, thread, key, private=True)

    files = [*mangled_tables(kept(rules), 3, forged), *mangled_tables(as_story(kept(rules)), 1)]
    assert "refused" in outcomes(open_it, files, FormatError)
